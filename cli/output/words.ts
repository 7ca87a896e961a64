import { withoutPossessive } from "../../core/document/document.ts";
import { quote } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import type { Output } from "./output.ts";

interface Tally {
  spelling: string;
  uses: number;
  /** The first suggestion, at each use that has one. */
  readonly corrections: string[];
  /** Whether it is a known misspelling, or is close to a common word. */
  looksMistyped: boolean;
}

/** The unknown words as a word list, the most frequent first. Likely typos come last, as comments. */
export function wordsOutput(): Output {
  const tallies = new Map<string, Tally>();
  return {
    add({ document, findings }) {
      for (const word of document.unknownWords) {
        const key = word.toLowerCase();
        const tally = tallies.get(key) ?? { spelling: word, uses: 0, corrections: [], looksMistyped: false };
        if (word === key) tally.spelling = word;
        tally.uses++;
        tallies.set(key, tally);
      }
      // A typo that recurs, or that the ignore file holds, has no finding.
      for (const { unlisted } of document.analyses.values())
        for (const { text, looksMistyped, isKnownMisspelling } of unlisted) {
          const tally = tallies.get(withoutPossessive(text).toLowerCase());
          if (tally) tally.looksMistyped ||= looksMistyped || isKnownMisspelling;
        }
      for (const { unknownWord = "", suggestions } of findings)
        tallies.get(unknownWord.toLowerCase())?.corrections.push(...suggestions.slice(0, 1));
      return "";
    },
    finish() {
      const sorted = [...tallies.values()].sort(
        (a, b) => b.uses - a.uses || a.spelling.localeCompare(b.spelling, "en"),
      );
      const isTypo = ({ corrections, looksMistyped }: Tally): boolean => looksMistyped || corrections.length > 0;
      const words = sorted
        .filter((tally) => !isTypo(tally))
        .flatMap(({ spelling, uses }, index, all) =>
          uses === all[index - 1]?.uses ? spelling : [`# ${counted(uses, "use")}`, spelling],
        );
      const typos = sorted
        .filter(isTypo)
        .map(
          ({ spelling, uses, corrections: [first] }) =>
            `# ${spelling}  # ${first ? `${quote(first)}? ` : ""}${counted(uses, "use")}`,
        );
      const lines = [
        ...words,
        ...(typos.length > 0 ? ["# Likely typos. Take away the first # of any that is right.", ...typos] : []),
      ];
      return lines.map((line) => `${line}\n`).join("");
    },
  };
}
