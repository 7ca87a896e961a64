// Signs that a writer chose an unusual word. They overrule the scores, which only say that another word would fit.
import type { Alternative, Detection } from "../corrector.ts";
import { useKey } from "../document/analysis.ts";
import { type DocumentTraits, TERM_USES } from "../document/document.ts";
import { casingOf } from "../lexicon/casing.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { splitsOf } from "../search/respellings.ts";

/** A mistake that a writer keeps making is close to the right word. Anything else that recurs is a name. */
const LETTERS_PER_HABITUAL_EDIT = 3;
/** A word that is used this many times as often as another may be mistyped as that one more than once. */
const USES_PER_SLIP = 30;
/** A verb whose particle stays apart from a "to", as in "log in to" and "hand the keys in to". */
const PHRASAL_VERB =
  /\b(?:(?:check|logg?|sign|hand|turn|giv|gave|tun|opt|lock|dial|clock)(?:e|e?s|e?d|ing|en)?[ -](?:\S+ ){0,2}in|(?:logg?|sign|mov|hold|held|hang|go|went|pass)(?:e|e?s|e?d|ing)? on) to$/i;

/**
 * If a word looks chosen, the test that an alternative must pass to count against it.
 * In a noisy document nothing does: there such signs come about by chance.
 */
export function defenceOf(
  { typed, tied, end }: Detection,
  windowText: string,
  document: DocumentTraits,
  lexicon: Lexicon,
): ((alternative: Alternative) => boolean) | undefined {
  const word = typed.toLowerCase();
  if (typed.includes(" ") && PHRASAL_VERB.test(windowText.slice(0, end))) return () => false;
  if (document.noiseLevel > 0 || lexicon.isMisspelling(word)) return undefined;
  // Capitals within a word mark a product or an identifier.
  if (casingOf(typed) === "mixed" && !typed.includes(" "))
    return ({ text }) => /\S\p{Lu}/u.test(text) && document.uses.get(useKey(text)) !== undefined;
  const usesOf = (text: string): number => document.uses.get(useKey(text)) ?? 0;
  if (recurs(typed, document, lexicon))
    return ({ edits, text }) =>
      edits * LETTERS_PER_HABITUAL_EDIT <= useKey(typed).length ||
      usesOf(text) >= USES_PER_SLIP * edits * usesOf(typed);
  // The parts of a hyphenated name are often words run together, as in "x-requestid".
  if (tied && lexicon.statusOf(typed) !== "known" && splitsOf(lexicon, word, 0).length > 0)
    return ({ text }) => !text.includes(" ");
  // Whether a word is to be plural is a matter of grammar.
  const isRegular = word.length > 4 && lexicon.statusOf(typed) === "derived" && word.endsWith("s");
  return isRegular ? ({ text }) => `${text.toLowerCase()}s` !== word : undefined;
}

function recurs(typed: string, { uses }: DocumentTraits, lexicon: Lexicon): boolean {
  return lexicon.statusOf(typed) !== "known" && (uses.get(useKey(typed)) ?? 0) >= TERM_USES;
}
