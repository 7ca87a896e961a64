// Findings in the code of Debian's source packages, and typos that are put into it, beside typos and codespell.
// Usage: tsx bench/accuracy/code.ts DATA FIRST COUNT TOOL…
// It takes COUNT of the packages that are kept for reporting, after the FIRST. A tool is "typos", "codespell", or
// "nlmspell" with any flags. Every finding is printed, so that a new one can be labelled in true-typos.txt.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { readerOf } from "../../api/engine/check-document.ts";
import type { Finding } from "../../api/types.ts";
import { findWords } from "../../core/prose/words.ts";
import { builtPath } from "../../models/storage/paths.ts";
import { DataFolder } from "../../research/evaluation/data-folder.ts";
import { percent } from "../../research/evaluation/metrics.ts";
import { packagesTo, type SourceFile, sourceFilesIn } from "../../research/evaluation/source-code.ts";
import { typoPlanter } from "./code-typos.ts";
import { installPeers } from "./peers.ts";
import { printTable } from "./systems.ts";

interface Report {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  readonly suggestion?: string;
  /** Only nlmspell says. */
  readonly where?: string;
}

const TEST_FILE = /(?:^|[/_.-])(?:tests?|specs?|regress)[/_.-]|Test\.\w+$/;
const LINES = { package: 10_000, file: 1500 };
/** Each is a word, or a package and a word, that is a true typo wherever it is flagged (model-labelled). */
const TRUE_TYPOS = new Set(readFileSync(join(import.meta.dirname, "true-typos.txt"), "utf8").split("\n"));

const [dataFolder, first, count, ...tools] = process.argv.slice(2);
const plant = typoPlanter(new DataFolder(dataFolder));
const size = { lines: 0, commentWords: 0 };
const tallies = tools.map(() => new Map<string, number>());

for (const root of packagesTo("report", Number(count), Number(first))) {
  const [cwd, files] = [mkdtempSync(join(tmpdir(), "nlmspell-code-")), sampleOf(root)];
  cpSync(root, cwd, { recursive: true, verbatimSymlinks: true });
  execFileSync("git", ["init", "-q"], { cwd });
  for (const { text, format } of files) {
    size.lines += text.split("\n").length;
    size.commentWords += (await readerOf(format))(text, { check: ["comment"] }).paragraphs.flatMap((one) =>
      findWords(one),
    ).length;
  }
  const count = (index: number, key: string): void => void tallies[index].set(key, (tallies[index].get(key) ?? 0) + 1);
  for (const [index, tool] of tools.entries()) {
    // A word counts once in a file, since the others report every use of a name.
    for (const { path, line, text, suggestion, where = "any" } of distinct(run(tool, cwd, files))) {
      const word = text.toLowerCase().replace(/\s[\s*/#]*/g, " ");
      const verdict = TRUE_TYPOS.has(word) || TRUE_TYPOS.has(`${basename(root)}:${word}`) ? "true" : "false";
      for (const kind of new Set([where, "any"])) count(index, `${verdict} ${kind}`);
      const context = files
        .find((file) => file.path === path)
        ?.text.split("\n")
        [line - 1]?.trim();
      console.log([tool, verdict, where, basename(root), word, suggestion, context?.slice(0, 120)].join("\t"));
    }
  }
  const noisy = files.filter(({ path }) => !TEST_FILE.test(path)).map((file) => ({ ...file, ...plant(file.text) }));
  for (const { path, text } of noisy) writeFileSync(join(cwd, path), text);
  for (const [index, tool] of tools.entries()) {
    const reports = run(
      tool,
      cwd,
      noisy.filter(({ typos }) => typos.length > 0),
    );
    for (const { path, typos } of noisy)
      for (const { wrong, right, where } of typos) {
        const mends = (one: Report): boolean =>
          one.path === path && `${one.text} ${one.suggestion}`.toLowerCase() === `${wrong} ${right}`;
        count(index, `planted ${where}`);
        if (reports.some(mends)) count(index, `mended ${where}`);
        else console.log([tool, "missed", where, basename(root), wrong, right, path].join("\t"));
      }
  }
  rmSync(cwd, { recursive: true });
}

printTable(
  `${size.lines} lines of code, with ${size.commentWords} words of comments`,
  [
    "",
    ...["any", "identifier", "comment", "string"].map((where) => `${where}: true / false`),
    "names mended, %",
    "strings mended, %",
  ],
  tools.map((tool, index) => {
    const of = (key: string): number => tallies[index].get(key) ?? 0;
    return [
      tool,
      ...["any", "identifier", "comment", "string"].map((where) => `${of(`true ${where}`)} / ${of(`false ${where}`)}`),
      ...["identifier", "string"].map(
        (where) => `${percent(of(`mended ${where}`), of(`planted ${where}`)).toFixed(1)} of ${of(`planted ${where}`)}`,
      ),
    ];
  }),
);

function sampleOf(root: string): SourceFile[] {
  let room = LINES.package;
  return sourceFilesIn(root).filter(({ text }) => {
    const lines = text.split("\n").length;
    const fits = lines <= Math.min(room, LINES.file) && !text.includes("\ufffd");
    if (fits) room -= lines;
    return fits;
  });
}

function distinct(reports: readonly Report[]): Report[] {
  return [...new Map(reports.map((one) => [`${one.path} ${one.where} ${one.text.toLowerCase()}`, one])).values()];
}

function run(tool: string, cwd: string, files: readonly SourceFile[]): Report[] {
  const [name, ...flags] = tool.split(" ");
  const output = (program: string, ...args: string[]): string =>
    spawnSync(program, [...args, "--", ...files.map(({ path }) => path)], {
      cwd,
      encoding: "utf8",
      maxBuffer: 1e9,
      env: { ...process.env, PYTHONPATH: installPeers() },
    }).stdout;
  if (files.length === 0) return [];
  if (name === "codespell")
    return Array.from(
      output(join(installPeers(), "bin/codespell")).matchAll(/^(.*?):(\d+): (\S+) ==> ([^,\n]*)/gm),
      ([, path, line, text, suggestion]) => ({ path, line: Number(line), text, suggestion }),
    );
  if (name === "typos")
    return (output(join(installPeers(), "bin/typos"), "--format", "json").match(/.+/g) ?? [])
      .map((line) => JSON.parse(line))
      .filter(({ line_num }) => line_num)
      .map(({ path, line_num, typo, corrections }) => ({
        path,
        line: line_num,
        text: typo,
        suggestion: corrections?.[0],
      }));
  const { files: checked = [] } = JSON.parse(
    output(process.execPath, builtPath("lib/cli.cjs"), "check", "--format", "json", ...flags) || "{}",
  );
  return checked.flatMap(({ path, findings }: { path: string; findings: Finding[] }) =>
    findings.map((one) => ({ ...one, path, suggestion: one.suggestions[0] })),
  );
}
