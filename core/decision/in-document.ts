// The last step of a decision. Equal requests share their flags, so what depends on a window's place comes after.
import { useKey } from "../document/analysis.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { inTypedCase } from "../document/sentence-case.ts";
import type { Flag } from "../finding.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { findWords } from "../prose/words.ts";

/** Amid dialect, most odd words are meant. This is the confidence that a flag then needs. */
const PLAIN_TYPO = 0.9;
/** A listed word is meant if it stands this often in the same phrase of this many words. */
const REPEATED_PHRASE = { uses: 4, words: 3 };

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
    if (flag.rule) return flag.rule === "capital" && document.names.has(useKey(typed)) ? [] : flag;
    const isMechanical = flag.kind === "non-word" || flag.slip === "doubled" || flag.slip === "article";
    if (!isMechanical && typed.split(" ").every((word) => lexicon.findListed(word)) && isRepeated(flag)) return [];
    const recased = inTypedCase(flag, request.text, text);
    if (!document.isEyeDialect(paragraph.toSource({ start: offset + flag.start, end: offset + flag.end })))
      return recased;
    const isPlain = flag.slip
      ? flag.slip === "doubled"
      : flag.confidence >= PLAIN_TYPO || (lexicon.isMisspelling(typed) && lexicon.statusOf(typed) === "unknown");
    return isPlain ? { ...recased, sure: false } : [];
  });

  function isRepeated({ start, end }: Flag): boolean {
    const words = findWords(placed, lexicon);
    const [first, last] = [
      words.findIndex((word) => word.end > start),
      words.findLastIndex((word) => word.start < end),
    ];
    const keys = words.map((word) => useKey(word.text));
    const { uses, words: length } = REPEATED_PHRASE;
    for (let from = Math.max(0, last - length + 1); from <= Math.min(first, keys.length - length); from++)
      if (document.phraseUses(keys.slice(from, from + length).join(" ")) >= uses) return true;
    return false;
  }
}
