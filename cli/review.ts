// The dialogue of `fix --interactive`.
import { createInterface, type Interface } from "node:readline";
import { addIgnored } from "../api/project/ignore-file.ts";
import { addWord } from "../api/project/word-list.ts";
import { quote } from "../core/finding.ts";
import type { Replacement } from "../core/span.ts";
import type { CheckedFile } from "./check-inputs.ts";
import { type LocatedFinding, locate } from "./output/located.ts";
import { findingAsText } from "./output/text.ts";
import { printable } from "./terminal.ts";

export class Review {
  /** Whether the user has quit. What they chose until then still counts. */
  isOver = false;
  /** How many findings went into a word list or the ignore file. */
  dismissed = 0;
  // Without the terminal's raw mode, Ctrl+C and line editing work as in any program.
  readonly #input: Interface = createInterface({ input: process.stdin, terminal: false });
  readonly #answers = this.#input[Symbol.asyncIterator]();
  readonly #added = new Set<string>();

  async fixesFor(file: CheckedFile): Promise<Replacement[]> {
    const fixes: Replacement[] = [];
    for (const finding of locate(file)) {
      if (this.isOver) break;
      const isAdded = this.#added.has(`${file.project.wordList}\n${finding.unknownWord?.toLowerCase()}`);
      const text = isAdded ? undefined : await this.#ask(file, finding);
      this.dismissed += Number(isAdded);
      if (text !== undefined) fixes.push({ start: finding.start, end: finding.end, text });
    }
    return fixes;
  }

  close(): void {
    this.#input.close();
  }

  /** Returns the replacement, if one is chosen. */
  async #ask(file: CheckedFile, finding: LocatedFinding): Promise<string | undefined> {
    const { unknownWord, anchor } = finding;
    const suggestions = finding.manual ? [] : finding.suggestions;
    const { wordList, ignoreFile } = file.project;
    const numbered = suggestions.map((suggestion, index) => `${index + 1} ${quote(suggestion)}`);
    const keys = [
      ...(suggestions.length > 0 ? ["[y]es"] : []),
      "[s]kip",
      ...(unknownWord ? ["[a]dd word"] : []),
      "[i]gnore here",
      "[q]uit",
    ];
    process.stdout.write(`\n${findingAsText(file, finding)}${printable(numbered.join("  "))}\n`);
    for (;;) {
      process.stdout.write(`${keys.join(", ")}${numbered.length > 1 ? ", or a number" : ""}: `);
      const { value = "q" } = await this.#answers.next();
      const answer: string = value.trim().toLowerCase();
      const chosen = /^(?:y|yes|\d)$/.test(answer)
        ? suggestions[answer.startsWith("y") ? 0 : Number(answer) - 1]
        : undefined;
      this.isOver = /^(?:q|quit)$/.test(answer);
      if (chosen !== undefined || this.isOver || /^(?:s|skip|n|no)$/.test(answer)) return chosen;
      if (unknownWord && /^(?:a|add)$/.test(answer)) {
        addWord(wordList, unknownWord);
        this.#added.add(`${wordList}\n${unknownWord.toLowerCase()}`);
      } else if (/^(?:i|ignore)$/.test(answer)) addIgnored(ignoreFile, file.absolutePath as string, [anchor]);
      else continue;
      this.dismissed++;
      return undefined;
    }
  }
}
