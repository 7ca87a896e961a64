// The code of Debian's source packages. Each package serves one purpose, so that none sees the packages of another.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { borrowedKindOf } from "../../api/project/provenance.ts";
import { hashText } from "../../core/lexicon/word-table.ts";
import { type Format, formatOfFile } from "../../core/prose/formats.ts";
import { machineMade } from "../../core/prose/generated.ts";
import { sourcePackageNames, unpackDebianSource } from "./debian.ts";

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  readonly format: Format;
}

const PURPOSES = ["count", "count", "count", "count", "fit", "report"] as const;
/** So that no package weighs much more than another. */
const MOST_CHARACTERS = 1_500_000;

/** The roots of so many unpacked packages, from the `first` name on. One that the mirror lacks is named, and passed over. */
export function* packagesTo(purpose: (typeof PURPOSES)[number], count: number, first = 0): Generator<string> {
  const names = sourcePackageNames().filter((one) => PURPOSES[hashText(one) % PURPOSES.length] === purpose);
  let left = count;
  for (const name of names.slice(first)) {
    try {
      yield unpackDebianSource(name);
      if (--left === 0) return;
    } catch {
      console.error(`${name} could not be unpacked.`);
    }
  }
}

/** A package's own code, or a sample of it. */
export function sourceFilesIn(root: string): SourceFile[] {
  let room = MOST_CHARACTERS;
  return globSync("**", { cwd: root, followSymbolicLinks: false })
    .sort((a, b) => hashText(a) - hashText(b))
    .flatMap((path) => {
      const format = formatOfFile(path);
      if (room < 0 || format?.holds !== "code" || borrowedKindOf(path)) return [];
      const text = readFileSync(join(root, path), "utf8");
      if (machineMade(text) || text.length > MOST_CHARACTERS / 5) return [];
      room -= text.length;
      return { path, text, format };
    });
}
