// Other checkers with their default settings. They are installed into .cache/peers, and are no dependency of ours.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Finding } from "../../core/finding.ts";
import { byPosition } from "../../core/span.ts";
import type { System } from "./systems.ts";

const FOLDER = join(import.meta.dirname, "../../.cache/peers");
const VERSIONS = { cspell: "9.8.0", harper: "2.10.0", typos: "1.53.0" };
/** Harper also judges grammar and style, which would count against it here. */
const HARPER_SPELLING = ["Spelling", "Typo", "BoundaryError", "Eggcorn", "Malapropism", "WordChoice"];

interface HarperLint {
  lint_kind(): string;
  span(): { start: number; end: number };
  suggestions(): { get_replacement_text(): string }[];
}

/** Returns their folder. */
export function installPeers(): string {
  const entry = join(FOLDER, "peers.mjs");
  if (!existsSync(entry)) {
    mkdirSync(FOLDER, { recursive: true });
    execFileSync("npm", [
      "install",
      "--prefix",
      FOLDER,
      `cspell@${VERSIONS.cspell}`,
      `cspell-lib@${VERSIONS.cspell}`,
      `harper.js@${VERSIONS.harper}`,
    ]);
    execFileSync("pip", ["install", "--quiet", "--target", FOLDER, `typos==${VERSIONS.typos}`]);
    writeFileSync(
      entry,
      'export { spellCheckDocument } from "cspell-lib"; export { LocalLinter } from "harper.js"; export { binary } from "harper.js/binary";',
    );
  }
  return FOLDER;
}

export async function peers(): Promise<System[]> {
  const { spellCheckDocument, LocalLinter, binary } = await import(
    pathToFileURL(join(installPeers(), "peers.mjs")).href
  );
  const harper = new LocalLinter({ binary });

  const cspell = async (text: string, isMarkdown: boolean): Promise<Finding[]> => {
    const document = { uri: isMarkdown ? "text.md" : "text.txt", text };
    const settings = { language: "en,en-GB", numSuggestions: 1, maxNumberOfProblems: 1e6, maxDuplicateProblems: 1e6 };
    const { issues } = await spellCheckDocument(
      document,
      { generateSuggestions: true, noConfigSearch: true },
      settings,
    );
    return issues.map((issue: { offset: number; text: string; suggestions?: string[] }) =>
      finding(text, issue.offset, issue.offset + issue.text.length, issue.suggestions ?? []),
    );
  };
  const harperSpelling = async (text: string, isMarkdown: boolean): Promise<Finding[]> => {
    const lints: HarperLint[] = await harper.lint(text, { language: isMarkdown ? "markdown" : "plaintext" });
    return lints
      .filter((lint) => HARPER_SPELLING.includes(lint.lint_kind()))
      .map((lint) =>
        finding(
          text,
          lint.span().start,
          lint.span().end,
          lint.suggestions().map((one) => one.get_replacement_text()),
        ),
      );
  };
  return [
    peer(`cspell ${VERSIONS.cspell}`, cspell),
    peer(`Harper ${VERSIONS.harper}`, harperSpelling),
    peer(`typos ${VERSIONS.typos}`, async (text) => typos(text)),
  ];
}

function typos(text: string): Finding[] {
  const { stdout, error } = spawnSync(join(FOLDER, "bin/typos"), ["--format", "json", "-"], {
    input: text,
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  if (error) throw error;
  const lines = text.split("\n");
  return (stdout.match(/.+/g) ?? []).map((report) => {
    const { line_num: line, byte_offset: byte, typo, corrections } = JSON.parse(report);
    const before = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    const start = before + Buffer.from(lines[line - 1]).toString("utf8", 0, byte).length;
    return finding(text, start, start + typo.length, corrections ?? []);
  });
}

/** Of findings that overlap, the first is kept. */
function peer(name: string, check: (text: string, isMarkdown: boolean) => Promise<Finding[]>): System {
  return {
    name,
    async check(source, _read, isMarkdown) {
      const kept: Finding[] = [];
      for (const one of (await check(source, isMarkdown)).sort(byPosition)) {
        if (one.start >= (kept.at(-1)?.end ?? 0) && !one.text.includes("\n")) kept.push(one);
      }
      return kept;
    },
  };
}

function finding(text: string, start: number, end: number, suggestions: string[]): Finding {
  const word = text.slice(start, end);
  return {
    start,
    end,
    text: word,
    anchor: { before: "", word, after: "" },
    kind: "non-word",
    where: "prose",
    confidence: 1,
    sure: false,
    suggestions,
  };
}
