import { areDialectTwins } from "../dialect.ts";
import type { Entry } from "../lexicon.ts";

/** Taking one word of such a class for another is a fault of grammar. */
const WORD_CLASSES = [
  "a an the this that these those some any",
  "in on at to of for by with into onto as",
  "i me my mine he him his she her hers we us our ours they them their theirs you your yours it its",
  "can could will would shall should may might must",
  "who whom whose which what that",
  "no not nor",
].map((words) => new Set(words.split(" ")));
/** A form rarer than this is more often a typo than a choice, as "ratting" is for "rating". */
const RAREST_INFLECTION = -16.5;

/** Whether two listed words differ by grammar or by dialect, which are the writer's business. */
export function isWritersChoice(typed: Entry, other: Entry): boolean {
  if (typed.lemma === other.lemma && typed.logFrequency > RAREST_INFLECTION) return true;
  if (WORD_CLASSES.some((words) => words.has(typed.word) && words.has(other.word))) return true;
  return areDialectTwins(typed, other);
}
