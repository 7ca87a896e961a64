import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { linesOf } from "../evaluation/pairs.ts";

/** Text of any size, on disk, in parts that each are a fair sample of all of it. No paragraph occurs twice. */
export interface Corpus {
  readonly parts: number;
  part(index: number): string[];
  /** In a random order. No part holds any of them. */
  readonly heldOut: readonly string[];
  readonly words: number;
  /** The same for the same text. */
  readonly digest: string;
}

const PART_BYTES = 4_000_000;
const HELD_OUT = { share: 0.1, words: 30_000, fewestParagraphs: 2 };
const BUFFERED_CHARACTERS = 8_000_000;

/** `roughBytes` only sets the number of parts. No paragraph holds a line break. */
export async function spoolCorpus(
  paragraphs: AsyncIterable<string>,
  roughBytes: number,
  folder: string,
): Promise<Corpus> {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const buffers = Array.from({ length: Math.max(1, Math.ceil(roughBytes / PART_BYTES)) }, () => "");
  const pathOf = (index: number): string => join(folder, `${index}.txt`);
  const flush = (): void => {
    for (const [index, text] of buffers.entries()) appendFileSync(pathOf(index), text);
    buffers.fill("");
  };
  const digest = createHash("sha256");
  let [words, buffered] = [0, 0];
  for await (const text of paragraphs) {
    digest.update(`${text}\n`);
    buffers[rankOf(text) % buffers.length] += `${text}\n`;
    words += wordsIn(text);
    buffered += text.length;
    if (buffered < BUFFERED_CHARACTERS) continue;
    flush();
    buffered = 0;
  }
  flush();

  const distinct = (index: number): string[] => [...new Set(linesOf(readFileSync(pathOf(index), "utf8")))];
  const first = distinct(0)
    .map((text) => ({ text, rank: rankOf(text) }))
    .sort((a, b) => a.rank - b.rank);
  if (first.length <= HELD_OUT.fewestParagraphs) throw new Error("the corpus has too little prose to train on");
  const heldOut = leadingWords(
    first
      .slice(0, Math.ceil(first.length * HELD_OUT.share * buffers.length))
      .slice(0, first.length - 1)
      .map(({ text }) => text),
    HELD_OUT.words,
  );
  const held = new Set(heldOut);
  return {
    parts: buffers.length,
    part: (index) => distinct(index).filter((text) => !held.has(text)),
    heldOut,
    words,
    digest: digest.update(String(buffers.length)).digest("hex"),
  };
}

/** The first paragraphs, as far as they reach a number of words. */
export function leadingWords(paragraphs: readonly string[], words: number): string[] {
  let left = words;
  return paragraphs.filter((text) => {
    const fits = left > 0;
    left -= wordsIn(text);
    return fits;
  });
}

export function wordsIn(paragraph: string): number {
  return paragraph.split(" ").length;
}

function rankOf(text: string): number {
  return createHash("sha256").update(text).digest().readUInt32LE();
}
