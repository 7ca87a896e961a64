import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";

/** Everything that a search's result depends on, but for the model's weights. */
const SEARCH_INPUTS = [
  "core/{search,channel,lexicon}/*.ts",
  "core/prose/{words,windows}.ts",
  "models/{network,ngram,runtime,folder}/*.ts",
  "models/tokenized-text.ts",
  "models/data/{edit-rules.json,confusions.json,lambdas.json,ngram.bin}",
  "dist/lexicon.bin",
];

/** Cached results hold for as long as this stays the same. */
export function engineVersion(): string {
  const hash = createHash("sha256");
  for (const path of globSync(SEARCH_INPUTS, { cwd: join(import.meta.dirname, ".."), absolute: true }).sort())
    hash.update(readFileSync(path));
  return hash.digest("hex").slice(0, 12);
}
