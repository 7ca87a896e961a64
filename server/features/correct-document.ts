// The commands for one whole document. Each edit is made from the findings of the version that it names.
import { type Finding, fixesOf, isReplaceable } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { toWorkspaceEdit } from "../protocol/positions.ts";
import { wholeOf } from "../protocol/uris.ts";
import { type CommandContext, documentAt, invalidParams, tell } from "./context.ts";
import { whenChecked, withProgress } from "./progress.ts";
import { reportOn } from "./reports.ts";
import { assertPreview, review } from "./review.ts";
import { stateOf } from "./status.ts";

/** Arguments: the URI and, optionally, `{ all, version }`. With `all`, every first suggestion is taken. */
export async function correctDocument(
  [uri, options]: readonly unknown[],
  context: CommandContext,
): Promise<{ fixed: number; left: number }> {
  const { all, version } = (options ?? {}) as { all?: unknown; version?: unknown };
  const [documents, caveat] = await checkWhole(documentAt(uri, version, context), "Correcting the document", context);
  const fixes = documents.map(({ text, findings }) => [text, fixesOf(findings, all === true)] as const);
  const fixed = fixes.flatMap(([, own]) => own).length;
  const left = countIn(documents) - fixed;
  if (fixed > 0) await apply(fixes, context);
  const summary = `${counted(fixed, "fix", "fixes")} made, ${counted(left, "finding")} left to review.`;
  tell(context, fixed + left === 0 ? (caveat ?? "No spelling errors found.") : `${summary} ${caveat ?? ""}`.trim());
  return { fixed, left };
}

/** Argument: the URI. */
export async function reviewDocument([uri]: readonly unknown[], context: CommandContext): Promise<void> {
  assertPreview(context);
  const [documents, caveat] = await checkWhole(documentAt(uri, undefined, context), "Checking the document", context);
  if (caveat) tell(context, caveat);
  if (!caveat || documents.some(({ findings }) => findings[0])) await review(documents.map(reportOn), context);
}

/** Runs the neural model now, whatever the setting `runModel` says. Argument: the URI. */
export async function checkDocument([uri]: readonly unknown[], context: CommandContext): Promise<{ findings: number }> {
  const [documents, caveat] = await checkWhole(documentAt(uri, undefined, context), "Checking the document", context);
  if (caveat) tell(context, caveat);
  return { findings: countIn(documents) };
}

function countIn(whole: readonly OpenDocument[]): number {
  return whole.reduce((sum, { findings }) => sum + findings.length, whole[0].setup?.nameFindings.length ?? 0);
}

/** Arguments: the URI, the version, and the offset of one of the findings. */
export async function fixAll(
  [uri, version, offset]: readonly unknown[],
  context: CommandContext,
): Promise<{ fixed: number }> {
  const document = documentAt(uri, version, context);
  const finding = typeof version === "number" ? document.findings.find(({ start }) => start === offset) : undefined;
  if (!finding) throw invalidParams("There is no finding at that place any more.");
  const fixes = fixesOf(repeatsOf(finding, document), true);
  await apply([[document.text, fixes]], context);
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

/**
 * Returns the document, or all the cells of its notebook, and why a lack of findings would not mean that they are clean.
 * No edit can come between this and its caller.
 */
async function checkWhole(
  document: OpenDocument,
  title: string,
  context: CommandContext,
): Promise<[OpenDocument[], string?]> {
  context.documents.touch(document);
  const whole = (): OpenDocument[] =>
    context.documents.all.filter(({ text }) => wholeOf(text.uri) === wholeOf(document.text.uri));
  await withProgress(title, context, (task) => whenChecked(whole, context, task));
  if (document.state === "closed") throw new Error("The document was closed");
  const states = whole().map((one) => stateOf(one, context));
  // A notebook may well have a cell of no known language.
  const known = states.filter(({ state }) => state !== "unknown-format");
  return [whole(), (known[0] ? known : states).find(({ state }) => state !== "checked")?.reason];
}

async function apply(
  fixes: Parameters<typeof toWorkspaceEdit>[0],
  { connection, client }: CommandContext,
): Promise<void> {
  const { applied, failureReason = "" } = await connection.workspace.applyEdit({
    label: "Correct spelling",
    edit: toWorkspaceEdit(fixes, client),
  });
  if (!applied) throw new Error(`The editor did not apply the corrections. ${failureReason}`.trim());
}
