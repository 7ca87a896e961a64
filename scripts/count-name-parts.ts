// Makes scripts/lexicon/name-parts.json.gz: for each part of a name, how many of Debian's source packages have it.
import { rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { increase } from "../core/helpers/counts.ts";
import { namesIn } from "../core/vocabulary/file-words.ts";
import { partsOf } from "../core/vocabulary/name-parts.ts";
import { packagesTo, sourceFilesIn } from "../research/evaluation/source-code.ts";
import { NAME_PARTS_FILE } from "./lexicon/word-lists.ts";

const PACKAGES = 1500;
/** What one package alone has is its own coinage or typo. */
const FEWEST_PACKAGES = 2;
const LONGEST_NAME = 60;

const packagesWith = new Map<string, number>();
for (const root of packagesTo("count", PACKAGES)) {
  const names = new Set(sourceFilesIn(root).flatMap(({ text }) => [...namesIn(text, true)]));
  const parts = [...names].flatMap((one) => (one.length > LONGEST_NAME ? [] : partsOf(one)));
  // A copy, since a slice would keep its whole file in memory.
  for (const part of new Set(parts.map(({ text }) => text.toLowerCase())))
    if (/^[a-z]{3,24}$/.test(part)) increase(packagesWith, Buffer.from(part).toString());
  rmSync(root, { recursive: true });
}
const shared = [...packagesWith].filter(([, count]) => count >= FEWEST_PACKAGES).sort();
writeFileSync(NAME_PARTS_FILE, gzipSync(JSON.stringify(Object.fromEntries(shared)), { level: 9 }));
