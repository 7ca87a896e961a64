// Which files a command reads.
import { createHash } from "node:crypto";
import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, join, relative, resolve } from "node:path";
import { isWithin, repositoryOf, slashedPath } from "../api/files/folders.ts";
import { fileError } from "../api/files/text-file.ts";
import { GitIgnore } from "../api/project/git-ignore.ts";
import type { Project, Projects } from "../api/project/projects.ts";
import { type Format, formatOfFile, formatOfScript, PLAIN_TEXT } from "../core/prose/formats.ts";
import { STDIN } from "./read-input.ts";

export interface Input {
  /** As the user gave it, or below a folder that they gave. */
  readonly path: string;
  /** Unset for stdin. */
  readonly absolutePath?: string;
  readonly isNamed: boolean;
  readonly format: Format;
  readonly project: Project;
}

/** Counted from 1. */
export interface Shard {
  readonly number: number;
  readonly count: number;
}

export interface InputEvents {
  onSkipped(path: string, reason: string, isNamed: boolean): void;
  onError(error: Error): void;
}

/** They hold other people's text. */
const FOREIGN_FOLDER = /^(?:\.git|\.hg|\.svn|\.jj|node_modules)$/;
const FIRST_LINE_BYTES = 100;

/** Named files, stdin, and the files of known formats below named folders, each once. */
export function findInputs(
  paths: readonly string[],
  language: Format | undefined,
  projects: Projects,
  { onSkipped, onError }: InputEvents,
): Input[] {
  const inputs = new Map<string, Input>();
  let reached = 0;

  function visit(path: string, isNamed: boolean, gitIgnore: GitIgnore): void {
    const absolutePath = resolve(path);
    const project = projects.at(dirname(absolutePath));
    const isFolder = statSync(path, { throwIfNoEntry: isNamed })?.isDirectory() ?? false;
    const gitRules = gitIgnore.ignoredBy(absolutePath, isFolder);
    if (gitRules || project.ignores(absolutePath, isFolder)) {
      reached++;
      onSkipped(
        path,
        gitRules ? `ignored by ${relative(".", gitRules)}` : "ignored by the setting ignorePaths",
        isNamed,
      );
    } else if (isFolder) {
      walk(path, gitIgnore);
    } else {
      const format = (isNamed ? language : undefined) ?? formatOfFile(path) ?? formatOfBareName(path, isNamed);
      if (!format && isNamed) throw new Error("no format is known for this name; give one with --language");
      const key = format && statSync(path).isFile() ? realpathSync(path) : absolutePath;
      if (!format) onSkipped(path, "no format is known for this name", false);
      else if (!inputs.has(key)) inputs.set(key, { path, absolutePath, isNamed, format, project });
      reached += Number(format !== undefined);
    }
  }

  function walk(folder: string, gitIgnore: GitIgnore): void {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      try {
        const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
        if (FOREIGN_FOLDER.test(entry.name)) onSkipped(path, "belongs to version control or to dependencies", false);
        else if (entry.isSymbolicLink() && target?.isDirectory()) onSkipped(path, "is a link to a folder", false);
        else if (target && !target.isFile() && !target.isDirectory()) onSkipped(path, "is not an ordinary file", false);
        else visit(path, false, gitIgnore);
      } catch (error) {
        onError(fileError(path, error));
      }
    }
  }

  for (const path of paths.length > 0 ? paths : ["."]) {
    const before = reached;
    try {
      if (path === STDIN)
        inputs.set(STDIN, { path, isNamed: true, format: language ?? PLAIN_TEXT, project: projects.at(process.cwd()) });
      else visit(path, true, new GitIgnore(isWithin(process.cwd(), resolve(path)) ? process.cwd() : resolve(path)));
      if (path !== STDIN && reached === before) throw new Error("holds no file of a known format");
    } catch (error) {
      onError(fileError(path, error));
    }
  }
  return [...inputs.values()];
}

/** A file's shard depends on its path in the repository alone, so jobs agree, and each keeps its cache. */
export function inShard(inputs: Input[], shard: Shard | undefined): Input[] {
  if (!shard) return inputs;
  return inputs.filter(
    (input) =>
      createHash("sha256").update(repositoryPath(input)).digest().readUInt32BE() % shard.count === shard.number - 1,
  );
}

/** Code hosts know a file by its path from the repository's root. */
export function repositoryPath({ path, absolutePath }: Input): string {
  return absolutePath ? slashedPath(repositoryOf(process.cwd()) ?? process.cwd(), absolutePath) : path;
}

/** A file without an extension is a script if its first line says so, and else plain text if it was named. */
function formatOfBareName(path: string, isNamed: boolean): Format | undefined {
  if (extname(path) !== "") return undefined;
  const fallback = isNamed ? PLAIN_TEXT : undefined;
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return fallback;
  const opening = Buffer.alloc(FIRST_LINE_BYTES);
  const descriptor = openSync(path, "r");
  try {
    readSync(descriptor, opening);
  } finally {
    closeSync(descriptor);
  }
  return formatOfScript(opening.toString("latin1")) ?? fallback;
}
