import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { type CountedPair, linesOf, type ParallelLines, parsePairs, type TypoPair } from "./pairs.ts";

/** The screen reads the files of `training-text` many times, and ends on those of `unseen-text`, which it reads once. */
export const TEXTS = {
  seen: ["design-documents", "government-blogs", "oanc", "fiction"],
  unseen: ["books", "business", "government", "science"],
};
/** Of so many passages of a text, one is kept from the screen, for fitting the decision step. */
const PASSAGES = { lines: 40, oneIn: { "training-text": 32, "unseen-text": 8 } };

export function folderOf(text: string): keyof typeof PASSAGES.oneIn {
  return TEXTS.unseen.includes(text) ? "unseen-text" : "training-text";
}

/** The benchmark folder, laid out as docs/accuracy.md describes. */
export class DataFolder {
  readonly #root: string;

  constructor(root: string | undefined) {
    if (!root) throw new Error("Give the data folder as the first argument.");
    this.#root = root;
  }

  /** A parallel set's first half is for fitting, and its second for reporting. */
  half(set: string, purpose: "fit" | "report", mostLines: number = Number.POSITIVE_INFINITY): ParallelLines {
    const [corrupt, correct] = ["corrupt.txt", "correct.txt"].map((name) => {
      const lines = this.lines(join(set, name));
      return (purpose === "fit" ? lines.slice(0, lines.length >> 1) : lines.slice(lines.length >> 1)).slice(
        0,
        mostLines,
      );
    });
    return { corrupt, correct };
  }

  lines(path: string): string[] {
    return linesOf(readFileSync(join(this.#root, path), "utf8"));
  }

  files(set: string): { name: string; text: string }[] {
    return readdirSync(join(this.#root, set))
      .sort()
      .map((name) => ({ name, text: readFileSync(join(this.#root, set, name), "utf8") }));
  }

  /** Each list of `word-pairs` by name, in lower case. */
  pairLists(): Map<string, TypoPair[]> {
    return new Map(
      this.files("word-pairs").map(({ name, text }) => [
        name.replace(".tsv", ""),
        parsePairs(text.toLowerCase(), name),
      ]),
    );
  }

  /** How often each word was mended into another, or added or dropped, in the commits of other projects. */
  minedFixes(): CountedPair[] {
    return globSync("*/mined-fixes.tsv", { cwd: this.#root })
      .flatMap((path) => this.lines(path))
      .map((line) => line.split("\t"))
      .map(([count, wrong, right]) => ({ count: Number(count), wrong, right }));
  }

  /** Runs of paragraphs from one of `TEXTS`, which may be compressed. Needs `bzcat`. */
  passages(name: string, purpose: "train" | "fit"): string[][] {
    const folder = folderOf(name);
    const paths = globSync(`${folder}/${name}.txt*`, { cwd: this.#root, absolute: true });
    if (paths.length === 0) throw new Error(`The data folder lacks ${folder}/${name}.txt.`);
    const lines = linesOf(execFileSync("bzcat", ["--force", paths[0]], { maxBuffer: 2 ** 30 }).toString());
    return Array.from({ length: Math.ceil(lines.length / PASSAGES.lines) }, (_, index) =>
      lines.slice(index * PASSAGES.lines, (index + 1) * PASSAGES.lines),
    ).filter((_, index) => (index % PASSAGES.oneIn[folder] === 0) === (purpose === "fit"));
  }

  /** Half of the paragraphs of `wiki-clean` that hold no line of the noisy Wikipedia sets. */
  cleanWikipedia(purpose: "train" | "fit"): string[] {
    const used = ["wiki-artificial", "wiki-realistic"].flatMap((set) => this.lines(join(set, "correct.txt")));
    const long = [...new Set(used)].filter((line) => line.length > 25);
    const whole = new Set(used);
    const clean = this.lines("wiki-clean/paragraphs.txt").filter(
      (text) => !whole.has(text) && !long.some((line) => text.includes(line)),
    );
    return purpose === "train" ? clean.slice(0, clean.length >> 1) : clean.slice(clean.length >> 1);
  }
}
