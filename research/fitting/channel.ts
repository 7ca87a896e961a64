import { readFileSync } from "node:fs";
import { editDistance } from "../../core/channel/edit-distance.ts";
import type { EditRules } from "../../core/channel/rule-index.ts";
import { unpack } from "../../core/lexicon/packed.ts";
import { hashText, WordTable, type WordTableArrays } from "../../core/lexicon/word-table.ts";
import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import { builtPath } from "../../models/storage/paths.ts";
import type { DataFolder } from "../evaluation/data-folder.ts";
import type { TypoPair } from "../evaluation/pairs.ts";
import { errorKindOf } from "../evaluation/word-errors.ts";
import { learnEditRules } from "./learn-edits.ts";

/**
 * The lists of `word-pairs` that may be fitted on, and whether their errors were typed. Mitton's Birkbeck corpus, which
 * Norvig's list includes, is reported to be for non-commercial use.
 */
const LISTS = { wikipedia: true, "toefl-spell": true, aspell: false };
/** The lexicon's misspellings are so many, and most so rare, that each counts for little. */
const WEIGHTS = { typed: 4, other: 1, known: 0.12 };
/** By edits. Lists of misspellings hold far more distant ones than running text does. */
const DISTANCE_WEIGHTS = [0, 1, 0.5, 0.15, 0.05];
const FEWEST_RULE_USES = 1.5;
const RULE_SMOOTHING = 60;

export interface SourcedPair extends TypoPair {
  readonly typed: boolean;
  /** Kept from the channel, so that the decision step is fitted on typos that the channel has not seen. */
  readonly heldOut: boolean;
}

export function distinctPairs(data: DataFolder): SourcedPair[] {
  const lists = data.pairLists();
  const mined = data.minedFixes().filter((pair) => errorKindOf(pair, embeddedLexicon()) === "non-word");
  const pairs = new Map<string, SourcedPair>();
  for (const [own, typed] of [
    [mined, true] as const,
    ...Object.entries(LISTS).map(([name, typed]) => [lists.get(name) ?? [], typed] as const),
  ]) {
    for (const { wrong, right } of own) {
      const key = `${wrong}\t${right}`;
      if (wrong !== right && /^[a-z' ]+\t[a-z' ]+$/.test(key) && !pairs.has(key))
        pairs.set(key, { wrong, right, typed, heldOut: isHeldOut(wrong) });
    }
  }
  return [...pairs.values()];
}

/** The lexicon's misspellings, without those that are held out. */
export function knownPairs(): TypoPair[] {
  const table = new WordTable(unpack<WordTableArrays>(readFileSync(builtPath("misspellings.bin"))));
  return Array.from({ length: table.size }, (_, id) => table.word(id)).flatMap((key) => {
    const [, wrong, right] = /^([a-z']+)>([a-z' ]+)$/.exec(key) ?? [];
    return wrong && wrong !== right && !isHeldOut(wrong) ? { wrong, right } : [];
  });
}

export function isHeldOut(wrong: string): boolean {
  return hashText(wrong) % 4 === 0;
}

export function fitEditRules(pairs: readonly SourcedPair[]): EditRules {
  const weighted = [
    ...pairs
      .filter(({ heldOut }) => !heldOut)
      .map((pair) => ({ ...pair, weight: WEIGHTS[pair.typed ? "typed" : "other"] })),
    ...knownPairs().map((pair) => ({ ...pair, weight: WEIGHTS.known })),
  ].map(({ wrong, right, weight }) => ({
    source: right,
    target: wrong,
    weight: weight * (DISTANCE_WEIGHTS[editDistance(wrong, right)] ?? 0),
  }));
  return learnEditRules(
    weighted.filter(({ weight }) => weight > 0),
    FEWEST_RULE_USES,
    RULE_SMOOTHING,
  );
}
