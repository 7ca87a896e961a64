// The commands that change a document in several places. Each edit is made from the findings of the version that it names.
import {
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { type Finding, fixesOf } from "../core/finding.ts";
import { counted } from "../core/helpers/counts.ts";
import type { Replacement } from "../core/span.ts";
import type { OpenDocument } from "./open-document.ts";
import { toTextEdit } from "./positions.ts";
import { type CommandContext, documentAt, whenChecked } from "./until-checked.ts";
import { toWorkspaceEdit } from "./workspace-edit.ts";

/** Arguments: the URI and, optionally, `{ all, version }`. With `all`, every first suggestion is taken. */
export function correctDocument(
  [uri, options]: readonly unknown[],
  context: CommandContext,
): Promise<{ fixed: number; left: number }> {
  const { all, version } = (options ?? {}) as { all?: unknown; version?: unknown };
  const document = documentAt(uri, version, context.scheduler);
  return whenChecked(document, "Correcting the document", context, async () => {
    const fixes = fixesOf(document.findings, all === true);
    const [fixed, left] = [fixes.length, document.findings.length - fixes.length];
    if (fixed > 0) await apply(document, fixes, context);
    tell(
      context,
      fixed + left === 0
        ? "No spelling errors found."
        : `${counted(fixed, "fix", "fixes")} made, ${counted(left, "finding")} left to review.`,
    );
    return { fixed, left };
  });
}

/** Arguments: the URI, the version, and the offset of one of the findings. */
export async function fixAll(
  [uri, version, offset]: readonly unknown[],
  context: CommandContext,
): Promise<{ fixed: number }> {
  const document = documentAt(uri, version, context.scheduler);
  const finding = typeof version === "number" ? document.findings.find(({ start }) => start === offset) : undefined;
  if (!finding) throw new ResponseError(ErrorCodes.InvalidParams, "There is no finding at that place any more.");
  const fixes = fixesOf(repeatsOf(finding, document), true);
  await apply(document, fixes, context);
  return { fixed: fixes.length };
}

/** The findings with the same typo and the same first suggestion, in any case. */
export function repeatsOf(finding: Finding, { findings }: OpenDocument): Finding[] {
  const keyOf = ({ anchor, suggestions }: Finding): string => `${anchor.word}>${suggestions[0]}`.toLowerCase();
  const key = keyOf(finding);
  return findings.filter(
    (other) =>
      !other.isStale &&
      other.suggestions.length > 0 &&
      other.anchor.word.length === finding.anchor.word.length &&
      keyOf(other) === key,
  );
}

/** Offers every first suggestion for the user to tick. Argument: the URI. */
export function reviewDocument([uri]: readonly unknown[], context: CommandContext): Promise<null> {
  const { connection, client, scheduler } = context;
  if (!client.workspace?.workspaceEdit?.changeAnnotationSupport)
    throw new ResponseError(LSPErrorCodes.RequestFailed, "This editor has no preview for edits.");
  const document = documentAt(uri, undefined, scheduler);
  return whenChecked(document, "Checking the document", context, async () => {
    const findings = document.findings.filter(({ suggestions }) => suggestions.length > 0);
    // To close the preview unused is no failure.
    if (findings.length > 0)
      await connection.workspace.applyEdit({ label: "Review spelling", edit: reviewEdit(document, findings) });
    else tell(context, "There is nothing to correct.");
    return null;
  });
}

/** Runs the neural model now, whatever the setting `runModel` says. Argument: the URI. */
export function checkDocument([uri]: readonly unknown[], context: CommandContext): Promise<{ findings: number }> {
  const document = documentAt(uri, undefined, context.scheduler);
  return whenChecked(document, "Checking the document", context, () => ({ findings: document.findings.length }));
}

/** Sure fixes come ticked. Only an edit that needs a tick opens the preview, so they do not if there are no others. */
function reviewEdit({ text }: OpenDocument, findings: readonly Finding[]): WorkspaceEdit {
  const edits = fixesOf(findings, true).map((fix, index) => ({
    ...toTextEdit(text, fix),
    annotationId: findings[index].sure ? "sure" : "other",
  }));
  return {
    documentChanges: [{ textDocument: { uri: text.uri, version: text.version }, edits }],
    changeAnnotations: {
      sure: { label: "Sure fixes", needsConfirmation: findings.every(({ sure }) => sure) },
      other: { label: "Suggestions", needsConfirmation: true },
    },
  };
}

async function apply(
  { text }: OpenDocument,
  fixes: readonly Replacement[],
  { connection, client }: CommandContext,
): Promise<void> {
  const { applied, failureReason = "" } = await connection.workspace.applyEdit({
    label: "Correct spelling",
    edit: toWorkspaceEdit(text, fixes, client),
  });
  if (!applied)
    throw new ResponseError(
      LSPErrorCodes.RequestFailed,
      `The editor did not apply the corrections. ${failureReason}`.trim(),
    );
}

function tell({ connection }: CommandContext, message: string): void {
  void connection.sendNotification(ShowMessageNotification.type, {
    type: MessageType.Info,
    message: `nlmspell: ${message}`,
  });
}
