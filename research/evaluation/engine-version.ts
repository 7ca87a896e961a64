import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { globSync } from "tinyglobby";

const ROOT = join(import.meta.dirname, "../..");
/** Every search is put together here, so its imports are all the code that a result depends on. */
const SEARCH_ENTRY = "api/engine/model-choice.ts";
/** Decision steps are left out: they are applied after the cache, and refitting one needs no new search. */
const SEARCH_DATA = ["models/data/**", "!models/data/decision-*", "dist/*.bin", "dist/hunspell/*"];

/** Cached results hold for as long as this stays the same. */
export function engineVersion(): string {
  // Minified, so that a changed comment or local name keeps the users' caches.
  const { outputFiles } = buildSync({
    absWorkingDir: ROOT,
    entryPoints: [SEARCH_ENTRY],
    bundle: true,
    minify: true,
    write: false,
    platform: "node",
    format: "esm",
    external: ["*.node"],
  });
  const hash = createHash("sha256").update(outputFiles[0].contents);
  for (const path of globSync(SEARCH_DATA, { cwd: ROOT, absolute: true }).sort()) hash.update(readFileSync(path));
  return hash.digest("hex").slice(0, 12);
}
