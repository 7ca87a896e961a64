import { editDistance } from "../../core/channel/edit-distance.ts";
import type { EditRules } from "../../core/channel/rule-index.ts";
import { hashText } from "../../core/lexicon/word-table.ts";
import type { DataFolder } from "../evaluation/data-folder.ts";
import type { TypoPair } from "../evaluation/pairs.ts";
import { learnEditRules } from "./learn-edits.ts";

/** Wikipedia's editors and TOEFL candidates typed their errors. Most of the rest are handwritten, by very poor spellers. */
const TYPED_LISTS = ["wikipedia", "toefl-spell"];
const TYPED_WEIGHT = 4;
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
  const pairs = new Map<string, SourcedPair>();
  for (const [list, own] of data.pairLists()) {
    for (const { wrong, right } of own) {
      const key = `${wrong}\t${right}`;
      const typed = TYPED_LISTS.includes(list) || (pairs.get(key)?.typed ?? false);
      if (wrong !== right && /^[a-z' ]+\t[a-z' ]+$/.test(key))
        pairs.set(key, { wrong, right, typed, heldOut: hashText(wrong) % 4 === 0 });
    }
  }
  return [...pairs.values()];
}

export function fitEditRules(pairs: readonly SourcedPair[]): EditRules {
  const weighted = pairs
    .filter(({ heldOut }) => !heldOut)
    .map(({ wrong, right, typed }) => ({
      source: right,
      target: wrong,
      weight: (typed ? TYPED_WEIGHT : 1) * (DISTANCE_WEIGHTS[editDistance(wrong, right)] ?? 0),
    }));
  return learnEditRules(
    weighted.filter(({ weight }) => weight > 0),
    FEWEST_RULE_USES,
    RULE_SMOOTHING,
  );
}
