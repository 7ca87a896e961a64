// What a command reads: files and stdin.
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { formatOfName } from "../api/files/document-file.ts";
import { repositoryOf, slashedPath } from "../api/files/folders.ts";
import { fileError } from "../api/files/text-file.ts";
import { type FindOptions, type FoundFile, findFiles, noFormatError, reasonToSkip } from "../api/project/find-files.ts";
import type { Projects } from "../api/project/projects.ts";
import { PLAIN_TEXT } from "../core/prose/formats.ts";
import type { CommonOptions } from "./options.ts";
import { STDIN } from "./read-input.ts";

export interface Input extends Omit<FoundFile, "absolutePath"> {
  /** Unset for stdin, unless it was given a name. */
  readonly absolutePath?: string;
  readonly stdinFilename?: string;
}

export function findInputs(
  paths: readonly string[],
  projects: Projects,
  options: CommonOptions & FindOptions,
): Input[] {
  if (options.stdinFilename !== undefined && !paths.includes(STDIN))
    throw new Error(`--stdin-filename names stdin, so it needs the path "${STDIN}"`);
  const files = paths.length > 0 ? paths.filter((path) => path !== STDIN) : ["."];
  return [...(paths.includes(STDIN) ? stdinInput(projects, options) : []), ...findFiles(files, projects, options)];
}

function stdinInput(projects: Projects, options: CommonOptions & FindOptions): Input[] {
  const { stdinFilename: name, language, onSkipped } = options;
  const input = { path: STDIN, isNamed: true };
  if (name === undefined) return [{ ...input, format: language ?? PLAIN_TEXT, project: projects.at(process.cwd()) }];
  const absolutePath = resolve(name);
  const project = projects.forFile(absolutePath);
  const reason = reasonToSkip(absolutePath, project);
  if (reason) {
    onSkipped?.(name, reason, true);
    return [];
  }
  const format = language ?? project.formatOf(absolutePath) ?? formatOfName(name, () => "");
  if (!format) throw fileError(name, noFormatError(name));
  return [{ ...input, absolutePath, stdinFilename: name, format, project }];
}

/** A file's shard depends on its path in the repository alone, so jobs agree, and each keeps its cache. */
export function inShard(inputs: Input[], { shard }: CommonOptions): Input[] {
  const hashOf = (input: Input): number => createHash("sha256").update(repositoryPath(input)).digest().readUInt32BE();
  return shard ? inputs.filter((input) => hashOf(input) % shard.count === shard.number - 1) : inputs;
}

export function shownPath({ path, stdinFilename }: Input): string {
  return stdinFilename ?? path;
}

/** Code hosts know a file by its path from the repository's root. */
export function repositoryPath({ path, absolutePath }: Input): string {
  return absolutePath ? slashedPath(repositoryOf(process.cwd()) ?? process.cwd(), absolutePath) : path;
}
