// What a command reads: files and stdin.
import { createHash } from "node:crypto";
import { extname, resolve } from "node:path";
import { Option } from "commander";
import { repositoryOf, slashedPath } from "../api/files/folders.ts";
import { fileError } from "../api/files/text-file.ts";
import { type FindOptions, type FoundFile, findFiles, noFormatError, reasonToSkip } from "../api/project/find-files.ts";
import type { Projects } from "../api/project/projects.ts";
import { type Format, formatOfFile, PLAIN_TEXT } from "../core/prose/formats.ts";
import { STDIN } from "./read-input.ts";

export interface Input extends Omit<FoundFile, "absolutePath"> {
  /** Unset for stdin, unless it was given a name. */
  readonly absolutePath?: string;
  readonly stdinFilename?: string;
}

/** Counted from 1. */
export interface Shard {
  readonly number: number;
  readonly count: number;
}

export function stdinFilenameOption(): Option {
  return new Option("--stdin-filename <path>", "the name of stdin, for its format, settings and ignores").conflicts(
    "since",
  );
}

export function findInputs(
  paths: readonly string[],
  language: Format | undefined,
  projects: Projects,
  events: Omit<FindOptions, "language">,
  stdinFilename?: string,
): Input[] {
  const options = { ...events, language };
  if (stdinFilename !== undefined && !paths.includes(STDIN))
    throw new Error(`--stdin-filename names stdin, so it needs the path "${STDIN}"`);
  const files = paths.length > 0 ? paths.filter((path) => path !== STDIN) : ["."];
  return [
    ...(paths.includes(STDIN) ? stdinInput(stdinFilename, projects, options) : []),
    ...findFiles(files, projects, options),
  ];
}

function stdinInput(name: string | undefined, projects: Projects, { language, onSkipped }: FindOptions): Input[] {
  const input = { path: STDIN, isNamed: true };
  if (name === undefined) return [{ ...input, format: language ?? PLAIN_TEXT, project: projects.at(process.cwd()) }];
  const absolutePath = resolve(name);
  const project = projects.forFile(absolutePath);
  const reason = reasonToSkip(absolutePath, project);
  if (reason) {
    onSkipped(name, reason, true);
    return [];
  }
  const format =
    language ?? project.formatOf(absolutePath) ?? formatOfFile(name) ?? (extname(name) ? undefined : PLAIN_TEXT);
  if (!format) throw fileError(name, noFormatError(name));
  return [{ ...input, absolutePath, stdinFilename: name, format, project }];
}

/** A file's shard depends on its path in the repository alone, so jobs agree, and each keeps its cache. */
export function inShard(inputs: Input[], shard: Shard | undefined): Input[] {
  if (!shard) return inputs;
  return inputs.filter(
    (input) =>
      createHash("sha256").update(repositoryPath(input)).digest().readUInt32BE() % shard.count === shard.number - 1,
  );
}

export function shownPath({ path, stdinFilename }: Input): string {
  return stdinFilename ?? path;
}

/** Code hosts know a file by its path from the repository's root. */
export function repositoryPath({ path, absolutePath }: Input): string {
  return absolutePath ? slashedPath(repositoryOf(process.cwd()) ?? process.cwd(), absolutePath) : path;
}
