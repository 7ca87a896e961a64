import { Range, type TextDocumentEdit } from "vscode-languageserver";
import { type Finding, isReplaceable } from "../../core/finding.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { toRange } from "../protocol/positions.ts";
import { type Context, requestFailed, tell } from "./context.ts";

/** A document's findings with their places. The version is null for a file that is not open. */
export interface LocatedFindings {
  readonly uri: string;
  readonly version: number | null;
  readonly findings: readonly (Finding & { readonly range: Range })[];
}

export function locatedFindings({ text, findings }: OpenDocument): LocatedFindings {
  const located = findings.map((finding) => ({ ...finding, range: toRange(text, finding) }));
  return { uri: text.uri, version: text.version, findings: located };
}

export function assertPreview({ client }: Context): void {
  if (!client.workspace?.workspaceEdit?.changeAnnotationSupport)
    throw requestFailed("This editor has no preview for edits.");
}

/** Offers every first suggestion as one edit, which the user confirms piece by piece. Sure fixes come ticked. */
export async function review(files: readonly LocatedFindings[], context: Context): Promise<null> {
  const documentChanges = files.flatMap(({ uri, version, findings }): TextDocumentEdit[] => {
    const edits = findings.filter(isReplaceable).map(({ range, suggestions, sure }) => ({
      range,
      newText: suggestions[0],
      annotationId: sure ? "sure" : "other",
    }));
    return edits.length > 0 ? [{ textDocument: { uri, version }, edits }] : [];
  });
  if (documentChanges.length === 0) {
    tell(context, "There is nothing to correct.");
    return null;
  }
  // Only an edit that needs a tick opens the preview, so where all are sure, one that changes nothing is added.
  if (files.every(({ findings }) => findings.filter(isReplaceable).every(({ sure }) => sure)))
    documentChanges[0].edits.unshift({ range: Range.create(0, 0, 0, 0), newText: "", annotationId: "none" });
  const changeAnnotations = {
    sure: { label: "Sure fixes", needsConfirmation: false },
    other: { label: "Suggestions", needsConfirmation: true },
    none: { label: "No other suggestions", needsConfirmation: true },
  };
  // To close the preview unused is no failure.
  await context.connection.workspace.applyEdit({
    label: "Review spelling",
    edit: { documentChanges, changeAnnotations },
  });
  return null;
}
