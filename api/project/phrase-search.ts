// Finds the files of a project that hold some words in a row, whatever their format, case and punctuation.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { countEach } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { hashText } from "../../core/lexicon/word-table.ts";
import { countUpTo } from "../../core/span.ts";
import type { Pause } from "../engine/time-slices.ts";
import { readOpening } from "../files/text-file.ts";
import { listFiles } from "./project-index.ts";

/** In bytes: how much of a file is searched, and how much shows that it is binary. */
const OPENING = { searched: 4_000_000, probed: 1000 };

export type Match = { readonly phrase: string; readonly count: number; readonly path: string; readonly text: string };
export type PhraseSearch = (phrases: readonly string[]) => Promise<Match[]>;

/** It keeps the hashes of each file's words, and reads again only those files that have all the words of a phrase. */
export async function openPhraseSearch(root: string, pause: Pause): Promise<PhraseSearch> {
  const hashesIn = new Map<string, Uint32Array>();
  for (const path of (await listFiles(root)).map((name) => join(root, name))) {
    hashesIn.set(path, Uint32Array.from(new Set(wordsOf(textOf(path))), hashText).sort());
    await pause();
  }
  return async (phrases) => {
    const wanted = phrases.map((phrase) => ({ phrase, words: wordsOf(phrase), hashes: wordsOf(phrase).map(hashText) }));
    const matches: Match[] = [];
    for (const [path, own] of hashesIn) {
      const byFirstWord = new Map<string, typeof wanted>();
      for (const one of wanted.filter(({ hashes }) => hashes.every((hash) => own[countUpTo(own, hash) - 1] === hash)))
        cached(byFirstWord, one.words[0], () => []).push(one);
      if (byFirstWord.size === 0) continue;
      const text = textOf(path);
      const found = wordsOf(text).flatMap((first, at, all) =>
        (byFirstWord.get(first) ?? []).filter(({ words }) => words.every((word, next) => all[at + next] === word)),
      );
      for (const [{ phrase }, count] of countEach(found)) matches.push({ phrase, count, path, text });
      await pause();
    }
    return matches;
  };
}

function wordsOf(text: string): string[] {
  // In a string, a line may end in the two characters of its escape.
  return text.toLowerCase().match(/(?<!\\(?=[nrt]))[\p{L}\d]+/gu) ?? [];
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
