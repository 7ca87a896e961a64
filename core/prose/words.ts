import { LONGEST_WORD } from "../finding.ts";
import { casingOf } from "../lexicon/casing.ts";
import { englishWordStartIn } from "../lexicon/english/english-lexicon.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { overlaps, type Span, spansOf } from "../span.ts";
import type { Window } from "./windows.ts";

export interface Word extends Span {
  readonly text: string;
  /** Whether only an ordinary space parts it from the word before, so that the two might be one. */
  readonly followsWord: boolean;
  /** Whether a hyphen or a slash ties it to another. */
  readonly tied: boolean;
  readonly opensSentence: boolean;
}

/** The full stop of an initial ends none. */
const AFTER_A_SENTENCE = /(?:(?<!(?<!\p{L})\p{Lu})\.|[!?:])["')]? ["'(¿¡]?$/u;
/** A word that is too long to check. Only one in lower case counts, since identifiers, keys and DNA are long for good reason. */
const OVERLONG = new RegExp(
  `(?<![^ ("'])\\p{Lu}?(?=\\p{Script=Latin})\\p{Ll}{${LONGEST_WORD + 1},}(?=[.,;:!?)"']*(?: |$))`,
  "gu",
);
/** How many letters may trail a macro or a tag, as in "\gls{tree}s". */
const LONGEST_ENDING = 3;
/** Dashes, ellipses and the punctuation of other scripts part words as spaces do. */
const CHUNK = /(?:(?!(?<=\p{L})(?:--|\.\.\.))[^ —–…\u3000-\u303f\uff00-\uff20])+(?:--+|\.{3,})?/gu;
/** Signs of an address, a path, a flag, an identifier, a tag or a formula. */
const TECHNICAL =
  /[\\@=^|{}<$%#]|&\S*;|[\p{L}\d][._:]+[\p{L}\d]|\p{L}[[(](?!s\))|\/.*\/|^[("'[]*(?:[-+~./:&]+|_)[\p{L}\d](?!.*_\W*$)|\/\W*$|\d.*-.*\d.*-/u;
const LETTERS = /[\p{L}\p{M}\p{N}]+(?:'[\p{L}\p{M}]+)*/gu;
/** A template tag that adds letters to the word before it, as in "categor{{ ending }}". One that ends a block adds none. */
const TEMPLATE_OPENING = /^(?:\{\{(?!-? ?(?:end\b|else\b|\/))|\{%(?!-? ?(?:end|el))|\{(?![{%])|<%=|<\?)/;
const QUOTED_AS_WRITTEN = /^[.,;:!?"']* ?[[(]sic[.!]?[\])]/i;

/** For `findWords`, where the language is not known. */
export const ANY_SCRIPT: Pick<Lexicon, "wordStartIn"> = {
  wordStartIn: (text, { start, end }) => (/\p{N}/u.test(text.slice(start, end)) ? undefined : start),
};

/** The words of a window that are open to correction, in English unless a lexicon is given. */
export function findWords({ text, locked }: Window, lexicon?: Pick<Lexicon, "wordStartIn">): Word[] {
  const words: Word[] = [];
  const isLocked = (span: Span): boolean => locked.some((lock) => overlaps(lock, span));
  // What is locked must not make the prose beside it look technical.
  let visible = text;
  for (const { start, end } of locked) visible = visible.slice(0, start) + " ".repeat(end - start) + visible.slice(end);

  for (const chunk of visible.matchAll(CHUNK)) {
    if (TECHNICAL.test(chunk[0]) && !isTiedToContext(text, chunk)) continue;
    for (const { 0: word, index } of chunk[0].matchAll(LETTERS)) {
      const start = chunk.index + index;
      const end = start + word.length;
      const before = text.slice(Math.max(0, start - 4), start);
      const after = text.slice(end, end + 10);
      const isEnding =
        word.length <= LONGEST_ENDING && /\S$/.test(before) && isLocked({ start: start - 1, end: start });
      const isStem =
        (TEMPLATE_OPENING.test(after) && isLocked({ start: end, end: end + 1 })) ||
        (before.endsWith("}}") && /^\p{Ll}/u.test(word));
      const from = lexicon ? lexicon.wordStartIn(text, { start, end }) : englishWordStartIn(text, { start, end });
      const isPart = isEnding || isStem || isFragment(before, after);
      if (from === undefined || isPart || word.length > LONGEST_WORD || QUOTED_AS_WRITTEN.test(after)) continue;
      words.push({
        start: from,
        end,
        text: word.slice(from - start),
        followsWord:
          words.at(-1)?.end === from - 1 && before.endsWith(" ") && !isLocked({ start: start - 1, end: start }),
        tied: /[-/]$/.test(before) || /^[-/]/.test(after),
        opensSentence: from === start && (start <= 1 || AFTER_A_SENTENCE.test(before)),
      });
    }
  }
  return words;
}

/** Whether a word has a capital that opening a sentence does not explain, as a name or an acronym has. */
export function isWrittenAsName({ text, opensSentence }: Pick<Word, "text" | "opensSentence">): boolean {
  const casing = casingOf(text);
  return casing !== "lower" && (casing !== "capitalized" || !opensSentence);
}

/** The words that are too long to be checked. */
export function overlongWords({ text, locked }: Window): Span[] {
  return spansOf(OVERLONG, text).filter((span) => !locked.some((lock) => overlaps(lock, span)));
}

/** As "based" is in "`git`-based". */
function isTiedToContext(text: string, chunk: RegExpExecArray): boolean {
  return /[`$}]/.test(text.charAt(chunk.index - 1)) && /^-\p{L}+\W*$/u.test(chunk[0]);
}

/** An ending on code, half of a hyphenated line break, a bracketed affix, or the rest of a number or of a clipped word. */
function isFragment(before: string, after: string): boolean {
  return /[`$]'?$|\p{L}- $|\p{L}\($|\d'$/u.test(before) || /^(?:`|- |-$|\ufffd|\)\p{L})/u.test(after);
}
