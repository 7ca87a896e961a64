// Reading the files that configure a project. A project may come from anyone, so they cannot point outside it.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { parse as parseTomlText, type TomlError } from "smol-toml";
import * as v from "valibot";
import { hashText } from "../../core/lexicon/word-table.ts";
import { isWithin, staysWithin } from "../files/folders.ts";
import { fileError, readTextFile } from "../files/text-file.ts";
import type { Projects } from "./projects.ts";
import { isValidPattern, type TextPattern } from "./text-patterns.ts";

/** A fault in one of a project's files. */
export interface Problem {
  readonly path: string;
  /** Counted from 1. It is 1 for a fault of the whole file. */
  readonly line: number;
  /** Without the path. */
  readonly message: string;
}

/** What has been seen on disk, by all the readers of one moment. */
type SeenFiles = Pick<Projects, "consult" | "configuration">;

type Parse<T> = (text: string, onProblem: (message: string, line: number) => void) => T;

const MOST_PROBLEMS_PER_FILE = 5;

export class SyntaxProblem extends Error {
  readonly line: number;

  constructor(text: string, line: number, reason: string) {
    super(`line ${line}, ${JSON.stringify(text.split("\n")[line - 1]?.trim().slice(0, 60) ?? "")}: ${reason}`);
    this.line = line;
  }
}

/** Reads files below one folder, and gathers what the user must hear about them. */
export class ProjectFiles {
  readonly problems: Problem[] = [];
  readonly notices: string[] = [];
  /** It changes with the text of any file that was read. */
  digest = 0;
  /** Unset for the user's own files, which may lie anywhere. */
  readonly boundary?: string;
  readonly #seen: SeenFiles;

  constructor(seen: SeenFiles, boundary?: string) {
    this.#seen = seen;
    this.boundary = boundary;
  }

  exists(path: string): boolean {
    return this.#seen.consult(path);
  }

  /**
   * Returns nothing for a file that is missing or faulty. `parse` returns nothing for one that does not concern us,
   * such as a `package.json` without a checker's section.
   */
  read<T>(path: string, parse: Parse<T | undefined>): T | undefined {
    if (!this.exists(path)) return undefined;
    const most = this.problems.length + MOST_PROBLEMS_PER_FILE;
    const onProblem = (message: string, line: number): void => {
      if (this.problems.length < most) this.problems.push({ path, line, message });
    };
    try {
      if (this.boundary && !staysWithin(this.boundary, path))
        throw new Error("is a link that leads out of the project, so it is not read");
      const { text } = readTextFile(path);
      const value = parse(text, onProblem);
      this.digest = hashText(this.digest + text);
      if (value !== undefined) this.#seen.configuration.add(realpathSync(path));
      return value;
    } catch (error) {
      const message = fileError(path, error).message.slice(`${path}: `.length);
      onProblem(message, error instanceof SyntaxProblem ? error.line : 1);
      return undefined;
    }
  }

  /** A fault in another program's file, such as `setup.cfg`, must not stop us unless the file names a checker. */
  mentions(path: string, word: string): boolean {
    try {
      return this.exists(path) && statSync(path).isFile() && readFileSync(path).includes(word);
    } catch {
      return false;
    }
  }

  /** Whether a file that another one names may be read. The disk is not asked about a path outside the project. */
  has(path: string): boolean {
    if (!this.boundary) return this.exists(path);
    return isWithin(this.boundary, path) && this.exists(path) && staysWithin(this.boundary, path);
  }

  /** Another checker may find what we cannot, such as a package that is installed only in CI, so this is no fault. */
  noteUnread(file: string, reference: string, reason = "is not a file in the project"): void {
    this.notices.push(`${file}: ${JSON.stringify(reference)} ${reason}, so it is not read`);
  }

  /** Those of another checker's patterns that we can run. */
  validPatterns(file: string, sources: readonly string[], scope?: TextPattern["scope"]): TextPattern[] {
    return sources.flatMap((source) => {
      if (isValidPattern(source)) return { source, scope };
      this.noteUnread(file, source, "is not a regular expression of a syntax that we know");
      return [];
    });
  }
}

export function parseToml(text: string): Record<string, unknown> {
  try {
    return parseTomlText(text);
  } catch (error) {
    // The parser's own message spreads over several lines.
    const { message, line } = error as TomlError;
    throw new SyntaxProblem(text, line, message.split("\n")[0]);
  }
}

/** The value at some keys, one within the other. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value);
}

/** Throws an error that names the key at fault. */
export function inShape<S extends v.GenericSchema>(schema: S, value: unknown): v.InferOutput<S> {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const key = v.getDotPath(result.issues[0]);
  throw new Error(`${key ? `"${key}"` : "its content"} must be ${result.issues[0].expected}`);
}
