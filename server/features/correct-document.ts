// The commands for one whole document. Each edit is made from the findings of the version that it names.
import { ErrorCodes, ResponseError } from "vscode-languageserver";
import { type Finding, fixesOf, isReplaceable } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import type { Replacement } from "../../core/span.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { toWorkspaceEdit } from "../protocol/positions.ts";
import { type CommandContext, documentAt, requestFailed, tell } from "./context.ts";
import { whenChecked, withProgress } from "./progress.ts";
import { assertPreview, locatedFindings, review } from "./review.ts";
import { stateOf } from "./status.ts";

/** Arguments: the URI and, optionally, `{ all, version }`. With `all`, every first suggestion is taken. */
export async function correctDocument(
  [uri, options]: readonly unknown[],
  context: CommandContext,
): Promise<{ fixed: number; left: number }> {
  const { all, version } = (options ?? {}) as { all?: unknown; version?: unknown };
  const document = documentAt(uri, version, context);
  const caveat = await checkWhole(document, "Correcting the document", context);
  const fixes = fixesOf(document.findings, all === true);
  const [fixed, left] = [fixes.length, document.findings.length - fixes.length];
  if (fixed > 0) await apply(document, fixes, context);
  const summary = `${counted(fixed, "fix", "fixes")} made, ${counted(left, "finding")} left to review.`;
  tell(context, fixed + left === 0 ? (caveat ?? "No spelling errors found.") : `${summary} ${caveat ?? ""}`.trim());
  return { fixed, left };
}

/** Argument: the URI. */
export async function reviewDocument([uri]: readonly unknown[], context: CommandContext): Promise<null> {
  assertPreview(context);
  const document = documentAt(uri, undefined, context);
  const caveat = await checkWhole(document, "Checking the document", context);
  if (caveat) tell(context, caveat);
  return caveat && document.findings.length === 0 ? null : review([locatedFindings(document)], context);
}

/** Runs the neural model now, whatever the setting `runModel` says. Argument: the URI. */
export async function checkDocument([uri]: readonly unknown[], context: CommandContext): Promise<{ findings: number }> {
  const document = documentAt(uri, undefined, context);
  const caveat = await checkWhole(document, "Checking the document", context);
  if (caveat) tell(context, caveat);
  return { findings: document.findings.length };
}

/** Arguments: the URI, the version, and the offset of one of the findings. */
export async function fixAll(
  [uri, version, offset]: readonly unknown[],
  context: CommandContext,
): Promise<{ fixed: number }> {
  const document = documentAt(uri, version, context);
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
      isReplaceable(other) &&
      other.anchor.word.length === finding.anchor.word.length &&
      keyOf(other) === key,
  );
}

/** Returns why a lack of findings would not mean that the document is clean. No edit can come between this and its caller. */
async function checkWhole(document: OpenDocument, title: string, context: CommandContext): Promise<string | undefined> {
  context.documents.touch(document);
  await withProgress(title, context, (task) => whenChecked(() => [document], context, task));
  if (document.state === "closed") throw requestFailed("The document was closed");
  const { state, reason } = stateOf(document, context);
  return state === "checked" ? undefined : reason;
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
  if (!applied) throw requestFailed(`The editor did not apply the corrections. ${failureReason}`.trim());
}
