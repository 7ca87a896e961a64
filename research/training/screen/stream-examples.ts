// Writes examples for train.py to standard output. Usage: tsx stream-examples.ts FOLDER TEXT PASSES SEED
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { SCREEN_POSITIONS } from "../../../models/screen/encoder.ts";
import { seededRandom, shuffled } from "../../evaluation/random.ts";
import { NO_TARGET } from "../gradients.ts";
import { createExampleMaker } from "./examples.ts";

/** A token, its shape, its position, its tag, and the word that was meant. */
type Fields = [number, number, number, number, number];

/** So many rows wait for a sequence that fits, which leaves little padding. */
const OPEN_ROWS = 24;
const PADDING: Fields = [0, 0, 0, NO_TARGET, NO_TARGET];

const [folder, text, passes, seed] = process.argv.slice(2);
const read = (name: string): string => readFileSync(join(folder, name), "utf8");
const words = new Map(Object.keys(JSON.parse(read("words.json"))).map((word, index) => [word, index]));
const examplesOf = createExampleMaker(JSON.parse(read("tokenizer.json")), JSON.parse(read("errors.json")));
// The reader closes the pipe when it has had enough.
process.stdout.on("error", () => process.exit());
await pipeline(rows, process.stdout);

function* rows(): Generator<Uint8Array> {
  const [paragraphs, random] = [read(text).split("\n"), seededRandom(Number(seed))];
  const open = Array.from({ length: OPEN_ROWS }, (): Fields[] => []);
  for (let pass = 0; pass < Number(passes); pass++)
    for (const paragraph of shuffled(paragraphs, random))
      for (const { tokens, shapes, tags, meant } of examplesOf(paragraph, random)) {
        open.sort((a, b) => b.length - a.length);
        const fitting = open.find((row) => row.length + tokens.length <= SCREEN_POSITIONS);
        if (!fitting) yield bytesOf(open[0].splice(0));
        for (const [at, token] of tokens.entries())
          (fitting ?? open[0]).push([token, shapes[at], at, tags[at], words.get(meant[at] ?? "") ?? NO_TARGET]);
      }
}

function bytesOf(row: readonly Fields[]): Uint8Array {
  const padded = Array.from({ length: SCREEN_POSITIONS }, (_, at) => row[at] ?? PADDING);
  return new Uint8Array(Int32Array.from(padded.flat()).buffer);
}
