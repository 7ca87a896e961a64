import type { Channel } from "../../channel/channel.ts";
import { editDistance } from "../../channel/edit-distance.ts";
import { withoutAccents } from "./accents.ts";
import type { Hunspell } from "./hunspell-lexicon.ts";

/** In nats: a word with only its accents wrong, each such letter, and one of the dictionary's own replacements. */
const COST = { accents: 2.5, eachAccent: 1, replacement: 6.5 };

/** How writers go wrong in a language with a Hunspell dictionary. Words are in lower case. */
export class HunspellChannel {
  readonly #english: Channel;
  readonly #replacements: Hunspell["replacements"];
  /** The two letters that stand in for one on a keyboard that lacks it, as "ue" does for "ü". */
  readonly #digraphs: Hunspell["replacements"];

  constructor({ replacements }: Hunspell, english: Channel) {
    this.#english = english;
    this.#replacements = replacements;
    this.#digraphs = replacements.filter(
      ([two, one]) => two.length === 2 && one.length === 1 && one > "z" && `${withoutAccents(one)}e`.startsWith(two),
    );
  }

  /** A change of accents counts as none. */
  edits(typed: string, meant: string): number {
    const spelledOut = this.#digraphs.reduce((word, [two, one]) => word.replaceAll(one, two), meant);
    return typed === spelledOut ? 0 : editDistance(withoutAccents(typed), withoutAccents(meant));
  }

  /** Fingers miss keys alike in every language, so the English channel prices the letters once their accents are gone. */
  cost(typed: string, meant: string): number {
    const edits = this.edits(typed, meant);
    const letters = edits === 0 ? COST.accents : this.#english.cost(withoutAccents(typed), withoutAccents(meant));
    const cost = letters + COST.eachAccent * Math.max(0, editDistance(typed, meant) - edits);
    return cost > COST.replacement && this.replacedIn(typed).includes(meant) ? COST.replacement : cost;
  }

  /** Each way to apply one of the dictionary's replacements, in which `^` and `$` are the word's edges, or all digraphs. */
  replacedIn(word: string): string[] {
    const marked = `^${word}$`;
    const forms = [this.#digraphs.reduce((form, [two, one]) => form.replaceAll(two, one), word)];
    for (const [typed, meant] of this.#replacements)
      for (let at = marked.indexOf(typed); at >= 0; at = marked.indexOf(typed, at + 1))
        forms.push((marked.slice(0, at) + meant + marked.slice(at + typed.length)).replace(/[$^]/g, ""));
    return forms;
  }
}
