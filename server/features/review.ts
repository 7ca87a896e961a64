import { Range, type TextDocumentEdit } from "vscode-languageserver";
import { type Finding, isReplaceable } from "../../core/finding.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import type { Setup } from "../documents/setup.ts";
import { toRange } from "../protocol/positions.ts";
import { type Context, requestFailed, tell } from "./context.ts";

/** A document's findings with their places. The version is null for a file that is not open. */
export interface LocatedFindings {
  readonly uri: string;
  readonly version: number | null;
  readonly findings: readonly (Finding & { readonly range: Range })[];
}

export function locatedFindings({ text, path, findings, setup }: OpenDocument): LocatedFindings {
  const located = findings.map((finding) => ({ ...finding, range: toRange(text, finding) }));
  return { uri: text.uri, version: text.version, findings: [...(path ? locatedNames(setup) : []), ...located] };
}

/** They are shown at the top of the file. */
export function locatedNames(setup: Setup | undefined): LocatedFindings["findings"] {
  return setup?.nameFindings.map((finding) => ({ ...finding, range: Range.create(0, 0, 0, 0) })) ?? [];
}

export function assertPreview({ client }: Context): void {
  if (!client.workspace?.workspaceEdit?.changeAnnotationSupport)
    throw requestFailed("This editor has no preview for edits.");
}

/** Offers every first suggestion as one edit, which the user confirms piece by piece. Sure fixes come ticked. */
export async function review(files: readonly LocatedFindings[], context: Context): Promise<void> {
  const documentChanges = files.flatMap(({ uri, version, findings }): TextDocumentEdit[] => {
    const edits = findings.filter(isReplaceable).map(({ range, suggestions, sure }) => ({
      range,
      newText: suggestions[0],
      annotationId: sure ? "ticked" : "other",
    }));
    return edits.length > 0 ? [{ textDocument: { uri, version }, edits }] : [];
  });
  if (documentChanges.length === 0) tell(context, "There is nothing to correct.");
  else await preview("Review spelling", "Sure fixes", documentChanges, context);
}

/** Each edit has the annotation "ticked" or "other". To close the preview unused is no failure. */
export async function preview(
  label: string,
  ticked: string,
  documentChanges: TextDocumentEdit[],
  { connection }: Context,
): Promise<void> {
  // Only an edit that needs a tick opens the preview, so where none does, one that changes nothing is added.
  if (
    documentChanges.every(({ edits }) =>
      edits.every((edit) => "annotationId" in edit && edit.annotationId === "ticked"),
    )
  )
    documentChanges[0].edits.unshift({ range: Range.create(0, 0, 0, 0), newText: "", annotationId: "none" });
  const changeAnnotations = {
    ticked: { label: ticked, needsConfirmation: false },
    other: { label: "Suggestions", needsConfirmation: true },
    none: { label: "No other changes", needsConfirmation: true },
  };
  await connection.workspace.applyEdit({ label, edit: { documentChanges, changeAnnotations } });
}
