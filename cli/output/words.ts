import { quote } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { printable } from "../terminal.ts";
import type { Output } from "./output.ts";

/** The flagged words that a word list could hold, the most frequent first. One that has a suggestion is a comment. */
export function wordsOutput(): Output {
  const tallies = new Map<string, { readonly word: string; readonly suggestion?: string; uses: number }>();
  return {
    add({ findings }) {
      for (const { unknownWord: word, suggestions } of findings)
        if (word) cached(tallies, word.toLowerCase(), () => ({ word, suggestion: suggestions[0], uses: 0 })).uses++;
    },
    finish: ({ omissions }) =>
      omissions.map(({ message }) => `# ${printable(message)}\n`).join("") +
      [...tallies.values()]
        .sort((a, b) => b.uses - a.uses || a.word.localeCompare(b.word, "en"))
        .map(({ word, suggestion, uses }) =>
          suggestion
            ? `# ${word}  # ${quote(suggestion)}? ${counted(uses, "use")}\n`
            : `${word}  # ${counted(uses, "use")}\n`,
        )
        .join(""),
  };
}
