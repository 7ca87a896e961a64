import { type Diagnostic, languages, Selection, type Uri, window } from "vscode";
import { SECTION } from "./settings.ts";

/** Selects the next finding, or with -1 the one before. At the end of a file it goes on in the next, and at last round. */
export async function goToFinding(direction: 1 | -1): Promise<void> {
  const editor = window.activeTextEditor;
  const here = { name: editor?.document.uri.toString() ?? "", range: editor?.selection ?? new Selection(0, 0, 0, 0) };
  const compare = (a: Pick<Place, "name" | "range">, b: Pick<Place, "name" | "range">): number =>
    direction * (a.name.localeCompare(b.name) || a.range.start.compareTo(b.range.start));
  const places = allFindings().sort(compare);
  const next = places.find((place) => compare(place, here) > 0) ?? places[0];
  if (!next) return void window.showInformationMessage("nlmspell: There are no findings.");
  await window.showTextDocument(next.uri, { selection: next.range });
  window.setStatusBarMessage(next.message, 5000);
}

interface Place extends Pick<Diagnostic, "range" | "message"> {
  readonly uri: Uri;
  readonly name: string;
}

/** The commit box cannot be opened as an editor. */
function allFindings(): Place[] {
  return languages
    .getDiagnostics()
    .filter(([uri]) => uri.scheme !== "vscode-scm")
    .flatMap(([uri, diagnostics]) =>
      diagnostics
        .filter(({ source }) => source === SECTION)
        .map(({ range, message }) => ({ uri, name: uri.toString(), range, message })),
    );
}
