import { commands, type Diagnostic, languages, Range, type Uri, window, workspace } from "vscode";
import { SECTION } from "./settings.ts";

interface Place {
  readonly uri: Uri;
  readonly range: Range;
}

/** The finding that was last gone to. */
let last: (Place & Diagnostic) | undefined;

/** Selects the next finding, or with -1 the one before. At the end of a file it goes on in the next, and at last round. */
export async function goToFinding(direction: 1 | -1): Promise<void> {
  const [editor, notebook] = [window.activeTextEditor, window.activeNotebookEditor];
  const uri = notebook?.notebook.cellAt(notebook.selection.start)?.document.uri ?? editor?.document.uri;
  // A rendered cell has no cursor.
  const range = editor && editor.document.uri.toString() === uri?.toString() ? editor.selection : new Range(0, 0, 0, 0);
  const compare = (a: Place, b: Place): number =>
    direction * (orderOf(a.uri).localeCompare(orderOf(b.uri)) || a.range.start.compareTo(b.range.start));
  const places = allFindings().sort(compare);
  const isAtCursor = (place: Place): boolean =>
    place.uri.toString() === uri?.toString() && range.isEmpty && !place.range.isEmpty && place.range.contains(range);
  // One in a path or an archive has no place for a cursor, so only its tab shows that the user is still there.
  const shown = (window.tabGroups.activeTabGroup.activeTab?.input as Partial<Place> | undefined)?.uri;
  const isAtLast = last?.range.isEmpty && last.uri.path === shown?.path && range.isEqual(last.range);
  const index = isAtLast
    ? places.findLastIndex((one) => one.uri.path === shown?.path && one.message === last?.message)
    : -1;
  const after = places.find(isAtCursor) ?? places.find((place) => uri && compare(place, { uri, range }) > 0);
  const next = (index >= 0 ? places[index + 1] : after) ?? places[0];
  last = next;
  if (!next) return void window.showInformationMessage("nlmspell: There are no findings.");
  // As a click in the Problems list does, this shows a cell that is rendered or far away.
  await commands.executeCommand("vscode.open", next.uri, { selection: next.range });
  window.setStatusBarMessage(next.message, 5000);
}

/** The commit box cannot be opened as an editor. */
export function allFindings(): (Place & Diagnostic)[] {
  return languages
    .getDiagnostics()
    .filter(([uri]) => uri.scheme !== "vscode-scm")
    .flatMap(([uri, diagnostics]) =>
      diagnostics.filter(({ source }) => source === SECTION).map((one) => ({ ...one, uri })),
    );
}

/** A cell's URI does not say where in its notebook it stands. */
function orderOf(uri: Uri): string {
  const cells = workspace.notebookDocuments.find((one) => one.uri.path === uri.path)?.getCells();
  const index = cells?.findIndex(({ document }) => document.uri.fragment === uri.fragment);
  return `${uri.path} ${String(index ?? 0).padStart(6, "0")}`;
}
