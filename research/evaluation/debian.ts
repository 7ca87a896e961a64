import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { Parser } from "htmlparser2";
import { globSync } from "tinyglobby";

const FOLDER = join(import.meta.dirname, "../../.cache/debian");
const CODE_ELEMENTS = new Set(["code", "tt", "kbd", "samp", "var"]);
const FEWEST_WORDS = 8;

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
