// What is flagged only because of a setting, a limit or a convention. No model is asked.
import { useKey } from "../document/analysis.ts";
import type { ProseDocument } from "../document/document.ts";
import type { Flag } from "../finding.ts";
import { capitalize, casingOf, inCasing } from "../lexicon/casing.ts";
import { type Dialect, strictSpelling } from "../lexicon/dialect.ts";
import { properNounsIn } from "../lexicon/english/proper-nouns.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { type Preferences, replacementsOf } from "../preferences.ts";
import type { PlacedWindow, Window } from "../prose/windows.ts";
import { findWords, isWrittenAsName, overlongWords, type Word } from "../prose/words.ts";
import type { Span } from "../span.ts";

/** A word that fills several windows is flagged in the first. */
export function lengthFlags(window: PlacedWindow, lexicon: Lexicon): Flag[] {
  return overlongWords(window)
    .filter(({ start, end }) => lexicon.statusOf(window.text.slice(start, end)) !== "known")
    .filter(({ start }) => !/\p{L}/u.test(window.paragraph.text.charAt(window.offset + start - 1)))
    .map((span) => ruleFlag("length", span, []));
}

/** None is sure: a banned word may be quoted, and a word of the other dialect may be part of a name. */
export function styleFlags(
  window: Window,
  { preferences, isName, languages }: ProseDocument,
  lexicon: Lexicon,
): Flag[] {
  const [{ text }, { banned, dialect }] = [window, preferences];
  // A text with no capital at all is written so on purpose.
  const properNouns = lexicon === languages.english.lexicon && /\p{Lu}/u.test(text) ? properNounsIn(text) : [];
  if (banned.size === 0 && !dialect && properNouns.length === 0) return [];
  const words = findWords(window, lexicon);
  return [
    ...bannedFlags(words, text, banned),
    ...(dialect ? words.flatMap((word) => dialectFlags(word, text, dialect, lexicon)) : []),
    ...words
      .filter((word) => properNouns.includes(word.start) && !mayBeValue(word, text) && !isName(useKey(word.text)))
      .map((word) => ruleFlag("capital", word, [capitalize(word.text)])),
  ];
}

/** As a word that is quoted or tied may be. */
function mayBeValue({ start, end, tied }: Word, text: string): boolean {
  return tied || /^["'].*["']$/.test(text.slice(start - 1, end + 1));
}

/** Of the phrases that begin at one word, the longest comes first. */
function bannedFlags(words: readonly Word[], text: string, banned: Preferences["banned"]): Flag[] {
  const longest = [...banned.keys()].reduce((most, { length }) => Math.max(most, length), 0);
  return words.flatMap(({ start }, first) => {
    const flags: Flag[] = [];
    for (let last = first; last < words.length && words[last].end - start <= longest + "'s".length; last++) {
      const whole = text.slice(start, words[last].end);
      const typed = replacementsOf(whole, banned) ? whole : whole.replace(/'s$/, "");
      const suggestions = replacementsOf(typed, banned)?.map((one) => inCasing(casingOf(typed), one));
      if (suggestions) flags.unshift(ruleFlag("banned", { start, end: start + typed.length }, suggestions));
    }
    return flags;
  });
}

function dialectFlags(word: Word, text: string, dialect: Dialect, lexicon: Lexicon): Flag[] {
  const isName = isWrittenAsName(word) && /\p{Ll} \p{Ll}/u.test(text);
  const twin = isName ? undefined : strictSpelling(lexicon, word.text.toLowerCase(), dialect);
  return twin ? [ruleFlag("dialect", word, [inCasing(casingOf(word.text), twin.word)])] : [];
}

function ruleFlag(rule: Flag["rule"], { start, end }: Span, suggestions: string[]): Flag {
  return { start, end, kind: rule === "banned" ? "real-word" : "non-word", rule, confidence: 1, suggestions };
}
