import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import type { Correction, Corrector } from "../core/corrector.ts";
import { linesOf } from "../core/evaluation/pairs.ts";
import { type ModelChoice, openCorrector } from "../workspace/models.ts";

const ROOT = join(import.meta.dirname, "..");
/** Everything that a search's result depends on. */
const SEARCH_INPUTS = [
  "core/{search,channel,lexicon}/*.ts",
  "core/prose/words.ts",
  "models/{network,ngram,runtime}/*.ts",
  "models/data/{edit-rules,confusions}.json",
  "dist/lexicon.bin",
];

/** A corrector whose results stay on disk, so that a change to the decision step alone needs no new search. */
export async function cachedCorrector(choice: ModelChoice): Promise<Corrector> {
  const hash = createHash("sha256");
  const inputs = [...SEARCH_INPUTS, ...(choice.channel === "flat" ? ["models/data/lambdas.json"] : [])];
  for (const path of globSync(inputs, { cwd: ROOT, absolute: true }).sort()) hash.update(readFileSync(path));
  const folder = join(ROOT, ".cache/searches");
  const path = join(folder, `${choice.model}-${choice.channel}-${hash.digest("hex").slice(0, 12)}.jsonl`);
  mkdirSync(folder, { recursive: true });
  const known = new Map<string, Correction>(
    existsSync(path) ? linesOf(readFileSync(path, "utf8")).map((line) => JSON.parse(line)) : [],
  );
  let corrector: Corrector | undefined;
  return {
    async correct(request) {
      const key = createHash("sha256").update(JSON.stringify(request)).digest("base64");
      let correction = known.get(key);
      if (!correction) {
        corrector ??= await openCorrector(choice);
        correction = await corrector.correct(request);
        known.set(key, correction);
        appendFileSync(path, `${JSON.stringify([key, correction])}\n`);
      }
      return correction;
    },
  };
}
