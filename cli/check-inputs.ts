import { readerOf } from "../api/engine/check-document.ts";
import { countNewNames, filenameFindings } from "../api/engine/check-filename.ts";
import { type Engine, UnavailableError } from "../api/engine/engine.ts";
import { DEFAULT_MODEL } from "../api/engine/model-choice.ts";
import { decodeDocument } from "../api/files/document-file.ts";
import { isWithin, repositoryOf } from "../api/files/folders.ts";
import { BinaryFileError, decodeFile, decodeLoosely, type TextFile } from "../api/files/text-file.ts";
import { Projects } from "../api/project/projects.ts";
import { pickSettings } from "../api/project/settings.ts";
import { WalkEvidence } from "../api/project/walk-evidence.ts";
import { describeNotice, inSentences, type LocatedFinding, locate } from "../api/public-findings.ts";
import type { ProseDocument } from "../core/document/document.ts";
import type { Finding, Notice } from "../core/finding.ts";
import { counted } from "../core/helpers/counts.ts";
import type { Preferences } from "../core/preferences.ts";
import { PLAIN_TEXT } from "../core/prose/formats.ts";
import { startEngine } from "./engine.ts";
import { findInputs, type Input, inShard, shownPath } from "./inputs.ts";
import type { CommonOptions } from "./options.ts";
import { Pipeline } from "./pipeline.ts";
import { inputBytes, inputError, inputSize } from "./read-input.ts";
import { historySince } from "./since.ts";
import { fail, tell } from "./terminal.ts";

export interface CheckedFile extends TextFile, Input {
  /** All of it, even if only its changes were checked. */
  readonly document: ProseDocument;
  readonly findings: readonly LocatedFinding[];
  /** Those of its text, by offsets into that, even in an archive. */
  readonly findingsInText: readonly Finding[];
  /** Unset if only its name was checked. */
  readonly model?: string;
}

/** A file, or some of its text, that was not checked. The message names it. */
export interface Omission {
  readonly message: string;
  /** Set if the rest of it was checked. */
  readonly file?: Input;
  /** Set for a file that was passed over on purpose, as a picture is. */
  readonly isExpected?: boolean;
}

export interface Run {
  /** That of the first file. */
  readonly model?: string;
  /** How many files were checked and skipped, and with which model. Unset if all failed. */
  readonly summary?: string;
  readonly omissions: readonly Omission[];
}

interface RunOptions extends CommonOptions {
  /** Takes the place of these preferences of each project. */
  readonly adjust?: Partial<Preferences>;
  /** Whether a file that is read only in part is no failure, even with `strict`. */
  readonly toleratesSyntax?: boolean;
}

/** Checks each input and hands it on. One that fails is named and sets the exit code. */
export async function checkInputs(
  paths: readonly string[],
  options: RunOptions,
  onChecked: (file: CheckedFile) => void | Promise<void>,
): Promise<Run> {
  let [checked, skipped, failed] = [0, 0, 0];
  const foreign: string[] = [];
  const omissions: Omission[] = [];
  function onSkipped(path: string, reason: string, isNotable: boolean, borrowedKind?: string): void {
    skipped++;
    if (borrowedKind) foreign.push(borrowedKind);
    if (isNotable || options.showSkipped) tell(`skipped ${path}: ${reason}`);
    if (isNotable) omissions.push({ message: `${path}: ${reason}`, isExpected: true });
  }
  function onError(error: Error): void {
    failed++;
    fail(error);
    omissions.push({ message: error.message });
  }
  function onNotice(file: Input, text: string, notice: Notice): void {
    // An archive has no lines, and no place for a directive that says which language a passage is in.
    const { isArchive } = file.format;
    const message = describeNotice(file.path, text, isArchive ? { ...notice, span: undefined } : notice);
    const isUnread = notice.kind === "syntax" || (isArchive && notice.kind === "other-language");
    if (isUnread && options.strict && !options.toleratesSyntax) fail(new Error(message));
    else tell(message);
    if (notice.kind !== "directive") omissions.push({ message, file });
  }
  const projects = commandLineProjects(options);
  const unread: Input[] = [];
  const found = findInputs(paths, projects, { ...options, onSkipped, onError, onUnread: (file) => unread.push(file) });
  const inputs = inShard(found, options);
  const problems = new Set(inputs.flatMap(({ project }) => project.problems));
  for (const problem of problems) fail(new Error(problem));
  if (problems.size > 0) return { omissions };
  for (const notice of new Set(inputs.flatMap(({ project }) => project.notices))) tell(notice);
  const kinds = new Intl.ListFormat("en", { type: "disjunction" }).format(new Set(foreign));
  if (kinds && !options.showSkipped) tell(`passed over what is ${kinds}: ${counted(foreign.length, "path")}`);

  const history = options.since === undefined ? undefined : historySince(options.since);
  const workload = inputs.reduce((sum, { path }) => sum + inputSize(path), 0);
  const engine = startEngine(options, workload);
  const pipeline = new Pipeline(engine);
  const used = new Set<string>();
  const seenFolders = new Set<string>();
  /** A folder's name is judged once, and only within the project. With --since, only those of new files are. */
  function nameFindings(input: Input, preferences: Preferences): Finding[] {
    const { absolutePath: path, project } = input;
    if (!path || (history && history(path)?.length !== 0)) return [];
    return filenameFindings(shownPath(input), countNewNames(path, project.root, seenFolders), preferences);
  }
  const evidence = new WalkEvidence([".", ...paths], engine.pause);
  const preferencesFor = ({ project, absolutePath }: Input): Preferences => ({
    ...project.preferencesFor(absolutePath),
    ...options.adjust,
  });
  try {
    for (const [index, input] of inputs.entries()) {
      if (history && !input.absolutePath) throw new Error("--since cannot be used on stdin");
      const earlier = history?.(input.absolutePath as string);
      if (history && !earlier) {
        onSkipped(input.path, `has not changed since ${options.since}`, false);
        continue;
      }
      if (input.absolutePath) await projects.updateIndexFor(input.absolutePath, engine.pause);
      const read = await readDocument(engine, input, preferencesFor(input), earlier, options).catch((error: Error) => {
        if (error instanceof BinaryFileError && !input.isNamed) onSkipped(input.path, error.message, true);
        else onError(inputError(input.path, error));
      });
      if (!read) continue;
      const { file, document, changed } = read;
      const label = `[${index + 1}/${inputs.length}] ${input.path}`;
      await pipeline.add(changed, input.project.settings, label, async (checking) => {
        try {
          const { findings: findingsInText, model } = await checking;
          await engine.pause();
          used.add(model);
          for (const notice of document.notices) onNotice(input, file.text, notice);
          const placed = input.format.isArchive ? inSentences(document, findingsInText) : findingsInText;
          const all = locate(file.text, [...nameFindings(input, document.preferences), ...placed]);
          const findings = input.isNamed ? all : await evidence.vet(input.path, all, input.format, changed);
          await onChecked({ ...input, ...file, document, findings, findingsInText, model });
          checked++;
        } catch (error) {
          if (error instanceof UnavailableError) throw error;
          onError(inputError(input.path, error));
        }
      });
    }
    await pipeline.drain();
    for (const input of inShard(unread, options)) {
      omissions.push({ message: `${input.path}: is of no format that is read`, isExpected: true });
      await projects.updateIndexFor(input.absolutePath as string, engine.pause);
      const findings = locate("", nameFindings(input, preferencesFor(input)));
      if (findings.length === 0) continue;
      const document = await engine.parse("", PLAIN_TEXT);
      await onChecked({ ...input, ...decodeFile(input.path, Buffer.alloc(0)), document, findings, findingsInText: [] });
    }
  } finally {
    await pipeline.drain().finally(() => engine.close());
  }

  if (checked === 0 && failed > 0) return { omissions };
  for (const [path, reasons] of options.showSkipped ? evidence.doubts : [])
    tell(`${path} has fixes that are sure only if you name it, since ${[...reasons].join(", and ")}`);
  const [models, hint] = [[...used], options.showSkipped ? "" : " (see --show-skipped)"];
  const summary = [
    counted(checked, "file"),
    ...(models.length > 0 ? [`checked with ${models.join(" and ")}`] : []),
    ...(skipped > 0 ? [`${skipped} skipped${hint}`] : []),
    ...(evidence.doubts.size > 0 ? [`${evidence.doubts.size} with fixes held back${hint}`] : []),
    ...(failed > 0 ? [`${failed} could not be checked`] : []),
  ];
  const model = models[0] ?? projects.at(process.cwd()).settings.model ?? DEFAULT_MODEL;
  return { model, summary: summary.join(", "), omissions };
}

/** Set if `fix --track` could do something for a file. */
export function trackingHint({ format, findingsInText }: CheckedFile): string | undefined {
  const isUseful = findingsInText.length > 0 && format.isTrackable;
  return isUseful ? '"nlmspell fix --track" writes a copy with the fixes as tracked changes' : undefined;
}

export function commandLineProjects(options: CommonOptions): Projects {
  return new Projects({
    flags: pickSettings(options),
    isStrict: options.strict,
    rootOf: (folder) => repositoryOf(folder) ?? (isWithin(process.cwd(), folder) ? process.cwd() : undefined),
  });
}

/** `changed` leaves out the paragraphs that the earlier bytes hold as well, wherever and however wrapped. */
async function readDocument(
  engine: Engine,
  { path, format }: Input,
  preferences: Preferences,
  earlier: Buffer | undefined,
  { encoding }: CommonOptions,
): Promise<{ file: TextFile; document: ProseDocument; changed: ProseDocument }> {
  const file = await decodeDocument(path, await inputBytes(path, format.largest), format, encoding);
  const read = await readerOf(format);
  const document = await engine.parse(file.text, read, { preferences });
  if (!earlier) return { file, document, changed: document };
  let earlierText = "";
  const old = new Set<string>();
  try {
    earlierText = format.isArchive
      ? (await decodeDocument(path, earlier, format)).text
      : decodeLoosely(earlier, file.encoding);
    for (const { text } of read(earlierText, preferences).paragraphs) old.add(text);
  } catch {
    // Earlier bytes that cannot be read, such as a notebook's with a merge conflict, make all paragraphs count as changed.
  }
  const windows = document.windows.filter(({ placed: { paragraph, source } }) =>
    paragraph.where === "identifier"
      ? !earlierText.includes(file.text.slice(source.start, source.end))
      : !old.has(paragraph.text),
  );
  return { file, document, changed: { ...document, windows } };
}
