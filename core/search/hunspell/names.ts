// No Hunspell dictionary knows many names, so they are told by their capitals.
import { withoutAccents } from "../../lexicon/hunspell/accents.ts";
import type { HunspellLexicon } from "../../lexicon/hunspell/hunspell-lexicon.ts";
import type { Word } from "../../prose/words.ts";

/** A longer word that is one edit from an ordinary one is more often a typo in a title than a name. */
const LONGEST_NAME = 7;

/** Whether a word has a capital within its sentence, and is likelier a name or an English term than a typo of `candidate`. */
export function isDefendedAsName(
  words: readonly Word[],
  index: number,
  candidate: string,
  lexicon: HunspellLexicon,
): boolean {
  const [before, word, after] = [words[index - 1], words[index], words[index + 1]];
  if (word.opensSentence || !/^\p{Lu}/u.test(word.text)) return false;
  if (lexicon.isLoan(word.text)) return true;
  const mayBeName = ({ text, opensSentence }: Word): boolean =>
    /^\p{Lu}\p{Ll}/u.test(text) && !(opensSentence && lexicon.hunspell.accepts(text.toLowerCase()));
  const meant = candidate.toLowerCase();
  const isOrdinary = !lexicon.capitalizesNouns && !lexicon.find(meant)?.capitals;
  const isBesideName = (word.followsWord && mayBeName(before)) || (after?.followsWord && mayBeName(after));
  return (
    withoutAccents(word.text.toLowerCase()) === meant ||
    (word.text.length <= LONGEST_NAME && (isOrdinary || isBesideName))
  );
}
