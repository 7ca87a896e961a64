import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ModelChoice, openCorrector } from "../../api/engine/model-choice.ts";
import type { Correction, Corrector } from "../../core/corrector.ts";
import { engineVersion } from "./engine-version.ts";
import { linesOf } from "./pairs.ts";

const ROOT = join(import.meta.dirname, "../..");

/** A corrector whose results stay on disk, so that a change to the decision step alone needs no new search. */
export async function cachedCorrector(choice: ModelChoice): Promise<Corrector> {
  const folder = join(ROOT, ".cache/searches");
  const path = join(folder, `${Object.values(choice).join("-")}-${engineVersion()}.jsonl`);
  mkdirSync(folder, { recursive: true });
  const known = new Map<string, Correction>(
    existsSync(path) ? linesOf(readFileSync(path, "utf8")).map((line) => JSON.parse(line)) : [],
  );
  let opening: Promise<Corrector> | undefined;
  return {
    async correct(request) {
      const key = createHash("sha256").update(JSON.stringify(request)).digest("base64");
      let correction = known.get(key);
      if (!correction) {
        // A run is too short to share out, so several steps at once make better use of the cores.
        opening ??= openCorrector(choice, { threads: 1 });
        correction = await (await opening).correct(request);
        known.set(key, correction);
        appendFileSync(path, `${JSON.stringify([key, correction])}\n`);
      }
      return correction;
    },
  };
}
