// Typos in identifiers and strings, and false alarms in source code, beside cspell and typos.
// Usage: tsx bench/accuracy/code.ts DATA SOURCES LINES TOOL…
// SOURCES holds a folder for each project, of which LINES lines are read. A tool is a model, "cspell" or "typos".
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { readerOf } from "../../api/engine/check-document.ts";
import { choiceOf } from "../../api/engine/models.ts";
import { findFiles } from "../../api/project/find-files.ts";
import { Projects } from "../../api/project/projects.ts";
import { DEFAULT_SETTINGS } from "../../api/project/settings.ts";
import { hashText } from "../../core/lexicon/word-table.ts";
import type { Format } from "../../core/prose/formats.ts";
import { DataFolder } from "../../research/evaluation/data-folder.ts";
import { percent } from "../../research/evaluation/metrics.ts";
import { typoPlanter } from "./code-typos.ts";
import { installPeers } from "./peers.ts";
import { nlmspellSystem, printTable } from "./systems.ts";

interface Sample {
  readonly name: string;
  readonly text: string;
  readonly format: Format;
}

interface Report {
  readonly text: string;
  readonly suggestion?: string;
  readonly where?: string;
  readonly sure?: boolean;
}

/** The reports on each sample. */
type Tool = (samples: readonly Sample[]) => Promise<Report[][]>;

const TEST_FILE = /(?:^|[/_.-])(?:tests?|specs?|regress)[/_.-]|Test\.\w+$/;
const MOST_LINES_PER_FILE = 800;
/** What one of the tools flags in the projects of docs/accuracy.md, and is a true typo (model-labelled). */
const TRUE_TYPOS = ["charatecter", "combinate", "contrain", "doctring's", "entireity", "specifing"];
const PEERS: Record<string, Tool> = { cspell, typos };

const [dataFolder, sources, linesPerProject, ...names] = process.argv.slice(2);
const plant = typoPlanter(new DataFolder(dataFolder));
const clean = readdirSync(sources).flatMap((project) => samplesOf(join(sources, project)));
const noisy = clean.filter(({ name }) => !TEST_FILE.test(name)).map((sample) => ({ ...sample, ...plant(sample.text) }));
const words = clean.reduce((sum, { text }) => sum + (text.match(/\S*\p{L}\S*/gu)?.length ?? 0), 0);
/** What cspell has flagged in each file before the typos were put in. */
const reported = new Map<string, string[]>();

const rows: string[][] = [];
for (const name of names) rows.push([name, ...(await measure(PEERS[name] ?? (await nlmspell(name))))]);
printTable(
  `Source code: ${clean.length} files, ${words} words`,
  [
    "",
    "identifiers mended, %",
    "strings mended, %",
    "from git-typos alone, %",
    "alarms per 1,000 words",
    "a word once in a file",
    "true typos found",
    "sure outside comments",
  ],
  rows,
);

async function measure(tool: Tool): Promise<string[]> {
  const [onClean, onNoisy] = [await tool(clean), await tool(noisy)];
  const flagged = new Set(onClean.flat().map(({ text }) => text.toLowerCase()));
  console.log(`Flagged: ${[...flagged].join(", ")}`);
  const alarms = onClean.map((reports) =>
    reports.map(({ text }) => text.toLowerCase()).filter((word) => !TRUE_TYPOS.includes(word)),
  );
  const outcomes = noisy.flatMap((sample, index) =>
    sample.typos.map((typo) => ({
      ...typo,
      isMended: onNoisy[index].some(
        ({ text, suggestion }) => text.toLowerCase() === typo.wrong && suggestion?.toLowerCase() === typo.right,
      ),
    })),
  );
  const mended = (some: typeof outcomes): string =>
    `${percent(some.filter(({ isMended }) => isMended).length, some.length).toFixed(1)} of ${some.length}`;
  const rate = ({ length }: readonly string[]): string => `${((1000 * length) / words).toFixed(2)} (${length})`;
  return [
    mended(outcomes.filter(({ where }) => where === "identifier")),
    mended(outcomes.filter(({ where }) => where === "string")),
    mended(outcomes.filter(({ set }) => set === "git-typos")),
    rate(alarms.flat()),
    rate(alarms.flatMap((inFile) => [...new Set(inFile)])),
    String(TRUE_TYPOS.filter((word) => flagged.has(word)).length),
    String([...onClean, ...onNoisy].flat().filter(({ sure, where }) => sure && where !== "comment").length),
  ];
}

/** Source files in an order that their names fix, up to a number of lines. */
function samplesOf(folder: string): Sample[] {
  const onError = (error: Error): void => console.error(error.message);
  const samples = findFiles([folder], new Projects({ flags: {}, isStrict: true, rootOf: () => folder }), {
    onSkipped() {},
    onError,
  })
    .filter(({ format }) => format.holds === "code")
    .map(({ path, format }) => ({ name: relative(sources, path), text: readFileSync(path, "utf8"), format }))
    .sort((a, b) => hashText(a.name) - hashText(b.name));
  let room = Number(linesPerProject);
  return samples.filter(({ text }) => {
    const lines = text.split("\n").length;
    const fits = lines <= Math.min(room, MOST_LINES_PER_FILE);
    if (fits) room -= lines;
    return fits;
  });
}

async function nlmspell(model: string): Promise<Tool> {
  const system = await nlmspellSystem(model, choiceOf({ ...DEFAULT_SETTINGS, model }));
  return async (samples) => {
    const reports: Report[][] = [];
    for (const { text, format } of samples) {
      const findings = await system.check(text, await readerOf(format), false);
      reports.push(findings.map((finding) => ({ ...finding, suggestion: finding.suggestions[0] })));
    }
    return reports;
  };
}

/** With the dictionaries that it has for each language. Only a word that was put in needs a suggestion, which is slow. */
async function cspell(samples: readonly Sample[]): Promise<Report[][]> {
  const { spellCheckDocument } = await import(pathToFileURL(join(installPeers(), "peers.mjs")).href);
  const settings = { language: "en,en-GB", numSuggestions: 1, maxNumberOfProblems: 1e6, maxDuplicateProblems: 1e6 };
  const reports: Report[][] = [];
  for (const { name, text } of samples) {
    const ignoreWords = reported.get(name);
    const options = { generateSuggestions: ignoreWords !== undefined, noConfigSearch: true };
    const { issues } = await spellCheckDocument({ uri: name, text }, options, { ...settings, ignoreWords });
    const own: Report[] = issues.map((issue: { text: string; suggestions?: string[] }) => ({
      text: issue.text,
      suggestion: issue.suggestions?.[0],
    }));
    reported.set(
      name,
      own.map((report) => report.text),
    );
    reports.push(own);
  }
  return reports;
}

async function typos(samples: readonly Sample[]): Promise<Report[][]> {
  const folder = mkdtempSync(join(tmpdir(), "nlmspell-code-"));
  const paths = samples.map(({ name, text }) => {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  });
  const { stdout, error } = spawnSync(join(installPeers(), "bin/typos"), ["--format", "json", ...paths], {
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  rmSync(folder, { recursive: true });
  if (error) throw error;
  const found = (stdout.match(/.+/g) ?? []).map((line) => JSON.parse(line)).filter(({ line_num }) => line_num);
  return paths.map((path) =>
    found
      .filter((one) => one.path === path)
      .map(({ typo, corrections }) => ({ text: typo, suggestion: corrections?.[0] })),
  );
}
