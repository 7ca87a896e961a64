import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { Parser } from "htmlparser2";
import { globSync } from "tinyglobby";
import { hashText } from "../../core/lexicon/word-table.ts";

const FOLDER = join(import.meta.dirname, "../../.cache/debian");
const CODE_ELEMENTS = new Set(["code", "tt", "kbd", "samp", "var"]);
const FEWEST_WORDS = 8;
const SOURCE_BYTES = { least: 80_000, most: 5_000_000 };

/** Unpacks a Debian package without installing it, and returns its root. Needs `apt-get` and `dpkg`. */
export function unpackDebianPackage(name: string): string {
  const root = join(FOLDER, name);
  if (existsSync(root)) return root;
  mkdirSync(FOLDER, { recursive: true });
  execFileSync("apt-get", ["download", "-qq", name], { cwd: FOLDER });
  const archive = readdirSync(FOLDER).find((file) => file.startsWith(`${name}_`)) as string;
  execFileSync("dpkg", ["-x", archive, `${name}.part`], { cwd: FOLDER });
  renameSync(`${root}.part`, root);
  return root;
}

/** Source packages of a middling size, in an order that their names fix. */
export function sourcePackageNames(): string[] {
  const run = (program: string, ...args: string[]): string =>
    execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30 });
  const [index] = run("apt-get", "indextargets", "--format", "$(FILENAME)", "Identifier: Sources").split("\n");
  if (!index) throw new Error("Add deb-src to apt's sources, and run apt-get update.");
  const names = run("/usr/lib/apt/apt-helper", "cat-file", index)
    .split("\n\n")
    .flatMap((entry) => {
      const bytes = Number(/^ \w+ (\d+) \S+\.orig\.tar\.\w+$/m.exec(entry)?.[1]);
      const isCode = !/^Section: (?:fonts|doc|localization|text|tex)$/m.test(entry);
      return isCode && SOURCE_BYTES.least < bytes && bytes < SOURCE_BYTES.most ? entry.split(/\s/)[1] : [];
    });
  return [...new Set(names)].sort((a, b) => hashText(a) - hashText(b));
}

/** Unpacks the upstream sources of a package, and returns their root. */
export function unpackDebianSource(name: string): string {
  const root = join(FOLDER, "sources", name);
  if (existsSync(root)) return root;
  const cwd = join(FOLDER, `unpacking-${process.pid}`);
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(dirname(root), { recursive: true });
  mkdirSync(join(cwd, "files"), { recursive: true });
  execFileSync("apt-get", ["source", "-qq", "--only-source", "--download-only", name], { cwd, stdio: "ignore" });
  const archive = readdirSync(cwd).find((file) => /\.orig\.tar\.\w+$/.test(file)) as string;
  execFileSync(
    "tar",
    ["--warning=no-unknown-keyword", "-xf", archive, "-C", "files", "--strip-components=1", "--no-same-owner"],
    { cwd },
  );
  renameSync(join(cwd, "files"), root);
  return root;
}

/**
 * The distinct paragraphs of each HTML page of a package, with code between backticks.
 * `withFragments` adds headings and short paragraphs, which are seldom whole sentences.
 */
export function manualPages(name: string, pattern = "**/*.html", withFragments = false): string[][] {
  const seen = new Set<string>();
  return globSync(pattern, { cwd: unpackDebianPackage(name), absolute: true, followSymbolicLinks: false })
    .sort()
    .map((path) => paragraphsOf(readFileSync(path, "utf8"), withFragments))
    .map((paragraphs) => paragraphs.filter((text) => !seen.has(text) && seen.add(text)))
    .filter((paragraphs) => paragraphs.length > 0);
}

function paragraphsOf(html: string, withFragments: boolean): string[] {
  const paragraphs: string[] = [];
  const open: ("paragraph" | "code" | "other")[] = [];
  let text = "";
  const parser = new Parser({
    onopentag(element, attributes) {
      const isParagraph = element === "p" || attributes.class === "para" || (withFragments && /^h\d$/.test(element));
      const isCode = CODE_ELEMENTS.has(element) && !open.includes("code");
      if (isParagraph) text = "";
      if (isCode) text += "`";
      if (element === "br") text += " ";
      open.push(isParagraph ? "paragraph" : isCode ? "code" : "other");
    },
    ontext(part) {
      text += part;
    },
    onclosetag() {
      const closed = open.pop();
      if (closed === "code") text += "`";
      if (closed !== "paragraph") return;
      const words = text.replaceAll("’", "'").replace("¶", "").trim().split(/\s+/);
      if (words.length >= (withFragments ? 2 : FEWEST_WORDS)) paragraphs.push(words.join(" "));
      text = "";
    },
  });
  parser.end(html);
  return paragraphs;
}
