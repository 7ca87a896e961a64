// The package's entry point. docs/api.md describes it.

import { resolve } from "node:path";
import * as v from "valibot";
import { type Finding, fixesOf } from "../core/finding.ts";
import { FORMAT_NAMES, type Format, formatOfLanguage } from "../core/prose/formats.ts";
import { applyReplacements } from "../core/span.ts";
import { filenameFindings } from "./engine/check-filename.ts";
import { Engine } from "./engine/engine.ts";
import { formatOfName } from "./files/document-file.ts";
import { repositoryOf } from "./files/folders.ts";
import { onceEach } from "./once-each.ts";
import { reasonToSkip } from "./project/find-files.ts";
import { Projects } from "./project/projects.ts";
import { validSettings } from "./project/settings.ts";
import { describeNotice, locate, publicFinding } from "./public-findings.ts";
import type { Checker, CheckerOptions, CheckOptions } from "./types.ts";

export type { Checker, CheckerOptions, CheckOptions, Finding, FixOptions } from "./types.ts";

const CHECKER_OPTIONS = v.looseObject({ words: v.optional(v.array(v.string())) });
const CHECK_OPTIONS = v.strictObject({
  language: v.optional(v.string()),
  path: v.optional(v.string()),
  signal: v.optional(v.instance(AbortSignal)),
  all: v.optional(v.boolean()),
});

/** No model is loaded before a text needs it. */
export async function createChecker(options: CheckerOptions = {}): Promise<Checker> {
  const { words = [], ...settings } = validated(CHECKER_OPTIONS, options);
  const flags = validSettings(settings, (problem) => {
    throw new TypeError(problem);
  });
  // A library has no terminal. Node prints a warning on stderr, and a program can listen for it or switch it off.
  const warn = onceEach((message) => process.emitWarning(message, "NlmspellWarning"));
  const engine = new Engine({
    workload: 0,
    isLongLived: true,
    onNotice: warn,
    onChange: (progress) => progress?.isDownload && warn(progress.message),
  });
  let projects: Projects | undefined;

  async function findingsOf(text: string, given: CheckOptions = {}): Promise<Finding[]> {
    if (typeof text !== "string") throw new TypeError(`the text must be a string, not ${typeof text}`);
    const { language, path: givenPath, signal } = validated(CHECK_OPTIONS, given);
    signal?.throwIfAborted();
    const path = givenPath && resolve(givenPath);
    // The files are read for each call, since a checker may outlive a change to them.
    projects = new Projects({ flags, words: words.join("\n"), isStrict: !path, rootOf: repositoryOf }, projects);
    const project = path ? projects.forFile(path) : projects.at(undefined);
    if (project.problems.length > 0) throw new Error(project.problems.join("\n"));
    for (const notice of project.notices) warn(notice);
    if (path && reasonToSkip(path, project)) return [];
    if (path && projects.indexFor(path)?.isDue) await projects.updateIndexFor(path, engine.pause);

    // A file that is read as a string keeps its byte order mark, which would hide the markup of the first line.
    const skipped = text.startsWith("\ufeff") ? 1 : 0;
    const format = (path && !language && project.formatOf(path)) || formatOf(language, path, text);
    const document = await engine.parse(text.slice(skipped), format, {
      preferences: project.preferencesFor(path),
      signal,
    });
    for (const notice of document.notices) warn(describeNotice(givenPath ?? "text", text.slice(skipped), notice));
    const { findings } = await engine.check(document, project.settings, { signal });
    return [
      ...(givenPath ? filenameFindings(givenPath, 1, document.preferences) : []),
      ...findings.map((finding) => ({ ...finding, start: finding.start + skipped, end: finding.end + skipped })),
    ];
  }

  return {
    check: async (text, given) => locate(text, await findingsOf(text, given)).map(publicFinding),
    fix: async (text, given) => applyReplacements(text, fixesOf(await findingsOf(text, given), given?.all ?? false)),
    close: async () => engine.close(),
  };
}

function formatOf(language: string | undefined, path: string | undefined, text: string): Format {
  const format = language === undefined ? formatOfName(path ?? "", () => text) : formatOfLanguage(language);
  if (format?.isArchive) throw new TypeError("an archive or a mail is no text; check it with the command");
  if (format) return format;
  const cause = language === undefined ? `no format is known for ${path}` : `there is no language "${language}"`;
  throw new TypeError(`${cause}; give one of ${FORMAT_NAMES.join(", ")} as the option "language"`);
}

function validated<Schema extends v.GenericSchema>(schema: Schema, options: unknown): v.InferOutput<Schema> {
  const { output, issues } = v.safeParse(schema, options, { abortEarly: true });
  if (!issues) return output;
  const [{ path, expected, received }] = issues;
  const key = path?.[0].key;
  if (key === undefined) throw new TypeError(`the options must be an object, not ${received}`);
  if (expected === "never") throw new TypeError(`there is no option "${key}"`);
  throw new TypeError(`the option "${key}" expects ${expected}, not ${received}`);
}
