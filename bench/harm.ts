// Prints each distinct sure fix in Debian's source packages with its line, for a person to read and find harm in.
// Usage: npm run bench:harm -- FIRST COUNT [FLAG…]
// It takes COUNT of the packages that are kept for reporting, after the FIRST. With `--locale en,de,es,fr`, their
// catalogues and translated manuals are read too.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import type { Finding } from "../api/types.ts";
import { formatOfFile } from "../core/prose/formats.ts";
import { builtPath } from "../models/storage/paths.ts";
import { packagesTo } from "../research/evaluation/source-code.ts";

/** Many packages show more kinds of harm than a large one, so of that only a shard is read. */
const SHARD_BYTES = 1_000_000;

const [first, count, ...flags] = process.argv.slice(2);
const seen = new Set<string>();
const totals = { files: 0, catalogues: 0, sure: 0 };

for (const cwd of packagesTo("report", Number(count), Number(first))) {
  // Outside a repository of its own, a package would count as a part of this one.
  spawnSync("git", ["init", "-q"], { cwd });
  const bytes = globSync("**", { cwd, absolute: true, followSymbolicLinks: false })
    .filter((path) => formatOfFile(path))
    .reduce((sum, path) => sum + statSync(path).size, 1);
  const shard = `1/${Math.ceil(bytes / SHARD_BYTES)}`;
  const command = [builtPath("lib/cli.cjs"), "check", "--format", "json", "--shard", shard, ...flags];
  const { stdout, stderr } = spawnSync(process.execPath, command, { cwd, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (!stdout) console.error(`${basename(cwd)}: ${stderr.trim().split("\n").at(-1)}`);
  const files: { path: string; findings: Finding[] }[] = stdout ? JSON.parse(stdout).files : [];
  console.error(`${basename(cwd)}: ${files.length} files`);
  totals.files += files.length;
  totals.catalogues += files.filter(({ path }) => /\.pot?$/.test(path)).length;
  for (const { path, findings } of files) {
    // No command changes an archive.
    for (const { text, suggestions, line, column } of findings.filter(({ sure, sentence }) => sure && !sentence)) {
      totals.sure++;
      const fix = `${text} -> ${suggestions[0]}`.replace(/\s+/g, " ");
      if (seen.has(fix)) continue;
      seen.add(fix);
      const source = readFileSync(join(cwd, path), "utf8").split(/\r\n|[\r\n]/)[line - 1];
      console.log(
        [fix, source.slice(Math.max(0, column - 50), column + 50).trim(), `${basename(cwd)}/${path}:${line}`].join(
          "\t",
        ),
      );
    }
  }
}
console.log({ ...totals, distinct: seen.size });
