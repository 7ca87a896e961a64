// The words that English makes freely, and that no dictionary can list in full.
import { cutsOf } from "../cuts.ts";
import type { Lexicon } from "../lexicon.ts";

const PREFIXES =
  `anti auto bi co counter cross de dis hyper inter intra macro mega meta micro mini mis mono multi non out
  over poly post pre pseudo re self semi sub super ultra un under
  aero agro astro bio cardio chemo cryo cyto eco eigen electro endo ferro gastro geo hetero homo hydro hypo immuno infra
  iso magneto nano neuro opto ortho paleo peri photo piezo psycho quasi radio spatio stereo supra tetra thermo`.split(
    /\s+/,
  );
/** Each suffix with what its stem may have ended in. */
const SUFFIXES: readonly [RegExp, readonly string[]][] = [
  [/(?<![sxzh]|[^aeiou]y)s$/, [""]],
  [/(?<=[sxzh])es$/, [""]],
  [/(?<=[^aeiou])i(es|ed|er|ness|able)$/, ["y"]],
  [/(?<!e|[^aeiou]y)(ed|er|able|ability)$/, ["", "e"]],
  [/(?<!e)(ing|i[sz]e|i[sz]ation|ish|ify)$/, ["", "e"]],
  [/(?<=bb|dd|gg|mm|nn|pp|tt)(ed|er|ing|able)$/, ["<"]],
  [/(ness|less|like|wise|ful|ly)$/, [""]],
  [/(?<=at)(ion|or)$/, ["e"]],
  [/(?<=[ai]b)ility$/, ["le"]],
];
const MOST_AFFIXES = 2;
const SHORTEST_STEM = 3;
/** A typo is often some obscure word with an affix, so stems must be in ordinary use. */
const RAREST_STEM = -15;

export function isCompound(lexicon: Lexicon, word: string): boolean {
  return cutsOf(word, SHORTEST_STEM).some((parts) => parts.every((part) => isStem(lexicon, part)));
}

export function isDerived(lexicon: Lexicon, word: string, affixes: number = MOST_AFFIXES): boolean {
  const stems = SUFFIXES.flatMap(([suffix, endings]) => {
    const bare = word.replace(suffix, "");
    // "<" undoes a doubled consonant.
    return bare === word ? [] : endings.map((ending) => (ending === "<" ? bare.slice(0, -1) : bare + ending));
  });
  for (const prefix of PREFIXES) if (word.startsWith(prefix)) stems.push(word.slice(prefix.length));
  return stems.some((stem) => isStem(lexicon, stem) || (affixes > 1 && isDerived(lexicon, stem, affixes - 1)));
}

function isStem(lexicon: Lexicon, word: string): boolean {
  const entry = word.length >= SHORTEST_STEM ? lexicon.findListed(word) : undefined;
  return entry !== undefined && entry.logFrequency >= RAREST_STEM;
}
