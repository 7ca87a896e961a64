// The last step of a decision. Equal requests share their flags, so what depends on a window's place comes after.
import { useKey } from "../document/analysis.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { inTypedCase } from "../document/sentence-case.ts";
import type { Flag } from "../finding.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";

/** Amid dialect, most odd words are meant. This is the confidence that a flag then needs. */
const PLAIN_TYPO = 0.9;

/** The flags that hold where a window stands, with their suggestions in its case. */
export function flagsInDocument(
  flags: readonly Flag[],
  { placed, request }: DocumentWindow,
  document: ProseDocument,
  lexicon: Lexicon,
): Flag[] {
  const { text, paragraph, offset } = placed;
  return flags.flatMap((flag) => {
    const typed = text.slice(flag.start, flag.end).toLowerCase();
    if (flag.rule) return flag.rule === "capital" && document.isName(useKey(typed)) ? [] : flag;
    const recased = inTypedCase(flag, request.text, text);
    if (!document.isEyeDialect(paragraph.toSource({ start: offset + flag.start, end: offset + flag.end })))
      return recased;
    const isPlain = flag.slip
      ? flag.slip === "doubled"
      : flag.confidence >= PLAIN_TYPO || (lexicon.isMisspelling(typed) && lexicon.statusOf(typed) === "unknown");
    return isPlain ? recased : [];
  });
}
