// Finds the files of a project that hold some words in a row, whatever their format, case and punctuation.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../../core/lexicon/word-table.ts";
import { countUpTo } from "../../core/span.ts";
import type { Pause } from "../engine/time-slices.ts";
import { readOpening } from "../files/text-file.ts";
import { listFiles } from "./project-index.ts";

/** In bytes: how much of a file is searched, and how much shows that it is binary. */
const OPENING = { searched: 4_000_000, probed: 1000 };
/** In a string, a line may end in the two characters of its escape. */
const BETWEEN_WORDS = String.raw`(?:\\[nrt]|[^\p{L}\d])+`;

export type PhraseSearch = (phrase: string) => { path: string; text: string; count: number }[];

/** It keeps the hashes of each file's words, and reads again only those files that have all the words of a phrase. */
export async function openPhraseSearch(root: string, pause: Pause): Promise<PhraseSearch> {
  const files: { path: string; hashes: Uint32Array }[] = [];
  for (const path of (await listFiles(root)).map((name) => join(root, name))) {
    files.push({ path, hashes: Uint32Array.from(new Set(wordsOf(textOf(path))), hashText).sort() });
    await pause();
  }
  return (phrase) => {
    const words = wordsOf(phrase);
    const wanted = words.map(hashText);
    const pattern = new RegExp(words.join(BETWEEN_WORDS), "giu");
    return files
      .filter(({ hashes }) => wanted.every((hash) => hashes[countUpTo(hashes, hash) - 1] === hash))
      .flatMap(({ path }) => {
        const text = textOf(path);
        const count = text.match(pattern)?.length;
        return count ? { path, text, count } : [];
      });
  };
}

function wordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/\\[nrt]/g, " ")
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

/** A link is no second file, and a file that cannot be read is reported if it is checked itself. */
function textOf(path: string): string {
  try {
    const stats = lstatSync(path);
    const isText = stats.isFile() && !readOpening(path, OPENING.probed).includes("\x01");
    return isText ? readOpening(path, Math.min(stats.size, OPENING.searched)) : "";
  } catch {
    return "";
  }
}
