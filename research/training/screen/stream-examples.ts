// Writes examples for train.py to standard output, without end. Usage: tsx stream-examples.ts FOLDER TEXT SEED
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { NO_TARGET } from "../../../models/runtime/tfjs-gradients.ts";
import { SCREEN_POSITIONS } from "../../../models/screen/encoder.ts";
import { pick, seededRandom } from "../../evaluation/random.ts";
import { createExampleMaker, type Example } from "./examples.ts";

/** So many rows wait for a sequence that fits, which leaves little padding. */
const OPEN_ROWS = 24;

const [folder, text, seed] = process.argv.slice(2);
const read = (name: string): string => readFileSync(join(folder, name), "utf8");
const paragraphs = read(text).split("\n");
const words = new Map(Object.keys(JSON.parse(read("words.json"))).map((word, index) => [word, index]));
const examplesOf = createExampleMaker(JSON.parse(read("tokenizer.json")), JSON.parse(read("errors.json")));
// The reader closes the pipe when it has had enough.
process.stdout.on("error", () => process.exit());
await pipeline(rows, process.stdout);

function* rows(): Generator<Uint8Array> {
  const random = seededRandom(Number(seed));
  const open = Array.from({ length: OPEN_ROWS }, () => ({ examples: [] as Example[], room: SCREEN_POSITIONS }));
  for (;;)
    for (const example of examplesOf(pick(paragraphs, random), random)) {
      const row = open.sort((a, b) => a.room - b.room).find(({ room }) => room >= example.tokens.length) ?? open[0];
      if (row.room < example.tokens.length) {
        yield encoded(row.examples.splice(0));
        row.room = SCREEN_POSITIONS;
      }
      row.examples.push(example);
      row.room -= example.tokens.length;
    }
}

/** Five 32-bit numbers for each token: itself, its shape, position and tag, and the word that was meant. */
function encoded(examples: readonly Example[]): Uint8Array {
  const numbers = examples.flatMap(({ tokens, shapes, tags, meant }) =>
    tokens.map((token, at) => [token, shapes[at], at, tags[at], words.get(meant[at] ?? "") ?? NO_TARGET]),
  );
  const row = new Int32Array(5 * SCREEN_POSITIONS);
  for (let at = 0; at < SCREEN_POSITIONS; at++) row.set(numbers[at] ?? [0, 0, 0, NO_TARGET, NO_TARGET], 5 * at);
  return new Uint8Array(row.buffer);
}
