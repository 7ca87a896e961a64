// The two kinds of noise of §7.2.

import { editDistance } from "../../core/channel/edit-distance.ts";
import { cached } from "../../core/helpers/memo.ts";
import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import { readPlainText } from "../../core/prose/formats/plain-text.ts";
import { windowsOf } from "../../core/prose/windows.ts";
import { findWords } from "../../core/prose/words.ts";
import { applyReplacements, type Replacement } from "../../core/span.ts";
import type { TypoPair } from "./pairs.ts";
import { pick, pickWeighted, type Random } from "./random.ts";

/** Misspells the first of a run of up to three words, or the first few together. It may decline. */
export type Corruptor = (run: readonly string[], random: Random) => { text: string; words: number } | undefined;

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ERROR_SHARES = [
  ["edit", 0.8],
  ["split", 0.1],
  ["merge", 0.1],
] as const;
/** Each further error in a word is this much rarer (Damerau, 1964). */
const FURTHER_ERROR = 0.2;

/** Offers each word of a line to the corruptor with probability `rate`. Numbers, code and punctuation stay. */
export function addNoise(
  line: string,
  corrupt: Corruptor,
  rate: number,
  random: Random,
  script?: Parameters<typeof findWords>[1],
): string {
  const replacements: Replacement[] = [];
  for (const window of readPlainText(line).paragraphs.flatMap(windowsOf)) {
    const words = findWords(window, script);
    for (let index = 0; index < words.length; index++) {
      if (random() >= rate) continue;
      const run = [words[index]];
      while (run.length < 3 && words[index + run.length]?.followsWord) run.push(words[index + run.length]);
      const noisy = corrupt(
        run.map(({ text }) => text),
        random,
      );
      if (!noisy) continue;
      const span = { start: window.offset + run[0].start, end: window.offset + run[noisy.words - 1].end };
      replacements.push({ ...window.paragraph.toSource(span), text: window.paragraph.rewrite(span, noisy.text, "'") });
      index += noisy.words - 1;
    }
  }
  return applyReplacements(line, replacements);
}

/** One or two random errors, applied in the order merge, edit, split. */
export const artificialNoise: Corruptor = (run, random) => {
  const errors = Array.from({ length: random() < FURTHER_ERROR ? 2 : 1 }, () => pickWeighted(ERROR_SHARES, random));
  const count = (kind: string): number => errors.filter((error) => error === kind).length;
  const words = Math.min(run.length, 1 + count("merge"));
  const merged = run.slice(0, words).join("");
  let text = merged;
  // Drawing again until the distance is right ensures that no edit undoes or hides another.
  while (text === "" || editDistance(text, merged) !== count("edit")) {
    text = merged;
    for (let edit = 0; edit < count("edit"); edit++) text = randomEdit(text, random);
  }
  for (let split = 0; split < count("split"); split++) {
    const gaps = Array.from(text.matchAll(/(?<=\S)(?=\S)/gu), ({ index }) => index);
    const at = pick(gaps, random);
    if (at !== undefined) text = `${text.slice(0, at)} ${text.slice(at)}`;
  }
  return { text, words };
};

/** Misspellings from a collection, with k edits at probability 0.8 × 0.2^(k-1). */
export function realisticNoise(pairs: readonly TypoPair[]): Corruptor {
  const misspellings = new Map<string, string[]>();
  for (const { wrong, right } of pairs) {
    const key = `${editDistance(wrong.toLowerCase(), right.toLowerCase())} ${right.toLowerCase()}`;
    cached(misspellings, key, () => []).push(wrong.toLowerCase());
  }
  return (run, random) => {
    let edits = 1;
    while (random() < FURTHER_ERROR) edits++;
    const options = run.flatMap((_, last) => {
      const meant = run.slice(0, last + 1).join(" ");
      const known = misspellings.get(`${edits} ${meant.toLowerCase()}`) ?? [];
      return known.map((wrong) => ({ text: inCasing(casingOf(meant), wrong), words: last + 1 }));
    });
    return pick(options, random);
  };
}

/** What TranslationSpell trains on (§5.2.1): any character, spaces too, is edited with probability `rate`. */
export function characterNoise(text: string, rate: number, random: Random): string {
  let noisy = text;
  for (let at = text.length - 1; at >= 0; at--) if (random() < rate) noisy = randomEdit(noisy, random, at);
  return noisy;
}

function randomEdit(word: string, random: Random, place?: number): string {
  const kind = pick(["insert", "delete", "replace", "transpose"], random);
  const at = place ?? Math.floor(random() * (word.length + (kind === "insert" ? 1 : 0)));
  const [before, rest] = [word.slice(0, at), word.slice(at)];
  if (kind === "insert") return before + pick(LETTERS, random) + rest;
  if (kind === "delete") return before + rest.slice(1);
  if (kind === "replace") return before + pick(LETTERS, random) + rest.slice(1);
  return before + rest.charAt(1) + rest.charAt(0) + rest.slice(2);
}
