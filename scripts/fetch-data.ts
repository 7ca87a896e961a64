// Fetches the benchmark sets that public repositories hold. Usage: npm run fetch:data -- DATA [SET…]
// It takes each repository's newest commit, and records that beside the set, in `SET.source`.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

interface Source {
  readonly repository: string;
  /** For each file of the set, a pattern for the end of its path in the repository, which survives most moves. */
  readonly files: Record<string, string>;
}

/** Files that keep their names. */
function named(folder: string, names: string, ending: string, upstreamEnding: string = ending): Source["files"] {
  return Object.fromEntries(names.split(" ").map((name) => [name + ending, `${folder}/${name}${upstreamEnding}`]));
}

function parallel(folder: string): Source {
  return {
    repository: "ad-freiburg/text-correction-benchmarks",
    files: named(`test/sec/.*${folder}`, "corrupt correct", ".txt"),
  };
}

function historical(set: string): [string, Source] {
  const files = { "train.tsv": `${set}.train.txt`, "dev.tsv": `${set}.dev.txt` };
  return [`histnorm-${set}`, { repository: "coastalcph/histnorm", files }];
}

const SETS: Record<string, Source> = {
  "wiki-artificial": parallel("wiki.*artificial"),
  "wiki-realistic": parallel("wiki.*realistic"),
  jfleg: parallel("jfleg"),
  bea322: parallel("bea322"),
  bea4660: parallel("bea4660"),
  "clean-markdown": {
    repository: "astral-sh/uv",
    files: {
      ...named("docs/concepts", "cache indexes python-versions resolution tools", ".md"),
      ...named("docs/concepts/projects", "config dependencies sync workspaces", ".md"),
      ...named(
        "docs/(pip|guides|guides/integration|reference/internals)",
        "compatibility docker resolver scripts",
        ".md",
      ),
    },
  },
  "clean-general": { repository: "18F/handbook", files: named(".*", "benefits leave one-on-ones", ".md") },
  "clean-british": {
    repository: "alphagov/gds-way",
    files: named(
      "source/[a-z]+",
      "accessibility disaster-recovery optimise-frontend-perf performance-testing security-overview-for-websites threat-modelling",
      ".md",
      "(.html)?.md(.erb)?",
    ),
  },
  "clean-rst": {
    repository: "pallets/flask",
    files: named("docs", "design errorhandling quickstart web-security", ".rst"),
  },
  "clean-asciidoc": {
    repository: "asciidoctor/asciidoctor",
    files: named("docs/modules/(convert|ROOT)/pages", "custom features templates", ".adoc"),
  },
  "clean-latex": {
    repository: "OpenLogicProject/OpenLogic",
    files: named(
      "turing-machines/machines-computations",
      "church-turing-thesis combining-machines configuration disciplined-machines halting-states introduction machines-computations representing-tms turing-machines unary-numbers variants",
      ".tex",
    ),
  },
  ...Object.fromEntries(
    ["german-anselm", "german-ridges", "icelandic-icepahc", "slovene-goo300k-bohoric", "slovene-goo300k-gaj"].map(
      historical,
    ),
  ),
  "histnorm-lexicons": {
    repository: "coastalcph/histnorm",
    files: { "de.txt": "modern/combined.de.uniq", "sl.txt": "modern/combined.sl.uniq" },
  },
};

const [data, ...chosen] = process.argv.slice(2);
if (!data || chosen.some((set) => !Object.hasOwn(SETS, set))) {
  console.error(`Usage: npm run fetch:data -- DATA [SET…]\nThe sets: ${Object.keys(SETS).join(", ")}`);
  process.exit(2);
}

const clones = mkdtempSync(join(tmpdir(), "nlmspell-data-"));
const cloned = new Set<string>();
for (const set of chosen.length > 0 ? chosen : Object.keys(SETS)) {
  try {
    fetchSet(set, SETS[set]);
    console.log(`${set} is ready`);
  } catch (error) {
    console.error(`${set} was not fetched: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
rmSync(clones, { recursive: true, force: true });

/** Writes nothing unless every file of the set is found. */
function fetchSet(set: string, { repository, files }: Source): void {
  const url = `https://github.com/${repository}`;
  const clone = basename(repository);
  const git = (...args: string[]): Buffer =>
    execFileSync("git", args, { cwd: clones, maxBuffer: 2 ** 30, stdio: "pipe" });
  // Without blobs, a clone holds only the list of files, and `git show` downloads each one that is needed.
  if (!cloned.has(clone)) git("clone", "--quiet", "--bare", "--depth=1", "--filter=blob:none", url, clone);
  cloned.add(clone);
  const read = (...args: string[]): Buffer => git("--git-dir", clone, ...args);
  const paths = read("ls-tree", "-r", "-z", "--name-only", "HEAD").toString().split("\0");
  const contents = Object.entries(files).map(([name, pattern]): [string, Buffer] => {
    const found = paths.filter((path) => new RegExp(`(^|/)${pattern}$`).test(path));
    if (found.length !== 1) throw new Error(`${found.length} files of ${url} match ${pattern}`);
    return [name, read("show", `HEAD:${found[0]}`)];
  });
  mkdirSync(join(data, set), { recursive: true });
  for (const [name, content] of contents) writeFileSync(join(data, set, name), content);
  writeFileSync(join(data, `${set}.source`), `${url} ${read("rev-parse", "HEAD")}`);
}
