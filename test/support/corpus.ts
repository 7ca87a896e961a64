import { pick, seededRandom } from "../../research/evaluation/random.ts";

const PARTS = [
  ["My sister", "The teacher", "Our neighbour", "The old man", "A young woman", "His brother"],
  ["received", "wrote", "opened", "found", "carried", "lost"],
  ["a long letter", "the small parcel", "a heavy book", "the morning paper", "another message"],
  ["from the city", "in the garden", "near the station", "before the meeting", "after the storm"],
  ["last week.", "on Monday.", "this morning.", "in the winter."],
];

/** So regular that a tiny model learns it in seconds. */
export function regularProse(sentences: number, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: sentences }, () => PARTS.map((choices) => pick(choices, random)).join(" ")).join("\n\n");
}

export const MODERN_WORDS = [
  ...new Set(
    PARTS.flat()
      .join(" ")
      .toLowerCase()
      .match(/[a-z]+/g),
  ),
];

/** A made-up old spelling. */
export function antique(word: string) {
  return word
    .replace(/i/g, "y")
    .replace(/s(?!$)/g, "ſ")
    .replace(/er$/, "re");
}
