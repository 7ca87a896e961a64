import type { Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { ProseDocument } from "../../core/document/document.ts";
import { counted } from "../../core/helpers/counts.ts";
import { mayHoldDirective } from "../../core/prose/directives.ts";
import { linesIn } from "../../core/prose/lines.ts";
import { toRange } from "../protocol/positions.ts";
import type { DocumentStatus } from "../protocol/status.ts";

export type Omission = Pick<DocumentStatus, "state" | "reason" | "line" | "ignoredBy">;

/** What a parse says of a document, beside its findings. */
export interface Remarks {
  readonly omission?: Omission;
  readonly badDirectives: readonly { readonly range: Range; readonly message: string }[];
}

export function remarksOn(prose: ProseDocument, text: TextDocument): Remarks {
  const badDirectives = prose.notices.flatMap(({ kind, span, message }) =>
    span && kind === "directive" ? { range: toRange(text, span), message } : [],
  );
  return { omission: omissionIn(prose, text), badDirectives };
}

/** What a check has left out of a document. A single line or word that is ignored on purpose does not count. */
function omissionIn({ notices, isSilenced, source, windows }: ProseDocument, text: TextDocument): Omission | undefined {
  const notice = notices.find(({ kind }) => kind === "other-language") ?? notices.find(({ kind }) => kind === "syntax");
  const line = notice?.span && text.positionAt(notice.span.start).line + 1;
  const reason = `${line ? `Line ${line}: ` : ""}${notice?.message}`;
  if (notice) return { state: notice.kind === "syntax" ? "partial" : "other-language", reason, line };

  const lines = isSilenced({ start: 0, end: source.length }) ? linesIn(source) : [];
  const isOff = (at: number): boolean => windows.length === 0 || isSilenced({ start: at - 1, end: at });
  const off = lines.filter(
    (one) => /\p{L}/u.test(one.text) && isOff(one.start) && isSilenced(one) && !mayHoldDirective(one.text),
  );
  if (!off[0]) return undefined;
  const directive = lines.findLastIndex((one) => one.start < off[0].start && mayHoldDirective(one.text)) + 1;
  const [state, amount] = windows[0]
    ? (["partial", counted(off.length, "line")] as const)
    : (["ignored", "all the text"] as const);
  return directive
    ? { state, reason: `A directive on line ${directive} leaves out ${amount}.`, line: directive }
    : { state, reason: `A pattern of the settings leaves out ${amount}.`, ignoredBy: "ignorePatterns" };
}
