import { type AnnotatedTextEdit, Range, type TextDocumentEdit } from "vscode-languageserver";
import { isReplaceable } from "../../core/finding.ts";
import { type Context, tell } from "./context.ts";
import type { Report } from "./reports.ts";

type Change = Pick<TextDocumentEdit, "textDocument"> & { readonly edits: AnnotatedTextEdit[] };

export function assertPreview({ client }: Context): void {
  if (!client.workspace?.workspaceEdit?.changeAnnotationSupport)
    throw new Error("This editor has no preview for edits.");
}

/** Offers every first suggestion as one edit, which the user confirms piece by piece. Sure fixes come ticked. */
export async function review(files: readonly Report[], context: Context): Promise<void> {
  const documentChanges = files.flatMap(({ uri, version = null, findings }): Change[] => {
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
  documentChanges: Change[],
  { connection }: Context,
): Promise<void> {
  // Only an edit that needs a tick opens the preview, so where none does, one that changes nothing is added.
  if (documentChanges.every(({ edits }) => edits.every(({ annotationId }) => annotationId === "ticked")))
    documentChanges[0].edits.unshift({ range: Range.create(0, 0, 0, 0), newText: "", annotationId: "none" });
  const changeAnnotations = {
    ticked: { label: ticked, needsConfirmation: false },
    other: { label: "Suggestions", needsConfirmation: true },
    none: { label: "No other changes", needsConfirmation: true },
  };
  await connection.workspace.applyEdit({ label, edit: { documentChanges, changeAnnotations } });
}
