import type { ProseDocument } from "../core/document.ts";
import type { Finding } from "../core/finding.ts";
import { type Checker, openDocument, readerOf } from "../workspace/checker.ts";
import { isWithin, repositoryOf } from "../workspace/folders.ts";
import { DEFAULT_MODEL } from "../workspace/models.ts";
import { Projects } from "../workspace/projects.ts";
import { BinaryFileError, decodeFile, type TextFile } from "../workspace/text-file.ts";
import { findInputs, type Input } from "./inputs.ts";
import { checkWithProgress, openChecker } from "./open-checker.ts";
import { type CheckOptions, settingsIn } from "./options.ts";
import { inputBytes, inputError } from "./read-input.ts";
import { History } from "./since.ts";
import { counted, fail, tell } from "./terminal.ts";

export interface CheckedFile extends TextFile, Input {
  /** All of it, even if only its changes were checked. */
  readonly document: ProseDocument;
  readonly findings: readonly Finding[];
  readonly model: string;
}

export interface Run {
  /** That of the first file. */
  readonly model: string;
  /** How many files were checked and skipped, and with which model. */
  readonly summary: string;
}

/**
 * Checks each input and hands it on, until `onChecked` returns false. One that fails is named and sets the exit code.
 * Returns nothing if all of them failed.
 */
export async function checkInputs(
  paths: readonly string[],
  options: CheckOptions,
  onChecked: (file: CheckedFile) => Promise<boolean | undefined> | undefined,
): Promise<Run | undefined> {
  let [checked, skipped, failed] = [0, 0, 0];
  function onSkipped(path: string, reason: string, isNotable: boolean): void {
    skipped++;
    if (isNotable || options.showSkipped) tell(`skipped ${path}: ${reason}`);
  }
  function onError(error: Error): void {
    failed++;
    fail(error);
  }
  const projects = commandLineProjects(options);
  const inputs = findInputs(paths, options.language, projects, { onSkipped, onError });
  const problems = new Set(inputs.flatMap(({ project }) => project.problems));
  for (const problem of problems) fail(new Error(problem));
  if (problems.size > 0) return undefined;

  const history = options.since === undefined ? undefined : new History(options.since);
  const checkers = new Map<string, Checker>();
  for (const [index, input] of inputs.entries()) {
    if (history && !input.absolutePath) throw new Error("--since cannot be used on stdin");
    const earlier = history?.earlierBytes(input.absolutePath as string);
    if (history && !earlier) {
      onSkipped(input.path, `has not changed since ${options.since}`, false);
      continue;
    }
    const read = await readDocument(input, earlier, options).catch((error: Error) => {
      if (error instanceof BinaryFileError && !input.isNamed) onSkipped(input.path, error.message, true);
      else onError(inputError(input.path, error));
    });
    if (!read) continue;
    const { settings } = input.project;
    const key = `${settings.model} ${settings.channel} ${settings.runtime}`;
    const checker = checkers.get(key) ?? (await openChecker(settings, options.strict));
    checkers.set(key, checker);
    try {
      const findings = await checkWithProgress(checker, read.changed, `[${index + 1}/${inputs.length}] ${input.path}`);
      const goesOn = await onChecked({
        ...input,
        ...read.file,
        document: read.document,
        findings,
        model: checker.model,
      });
      checked++;
      if (goesOn === false) break;
    } catch (error) {
      onError(inputError(input.path, error));
    }
  }

  if (checked === 0 && failed > 0) return undefined;
  const models = [...new Set([...checkers.values()].map(({ model }) => model))];
  const summary = [
    counted(checked, "file"),
    ...(models.length > 0 ? [`checked with ${models.join(" and ")}`] : []),
    ...(skipped > 0 ? [`${skipped} skipped${options.showSkipped ? "" : " (see --show-skipped)"}`] : []),
    ...(failed > 0 ? [`${failed} could not be checked`] : []),
  ];
  return {
    model: models[0] ?? projects.at(process.cwd()).settings.model ?? DEFAULT_MODEL,
    summary: summary.join(", "),
  };
}

export function commandLineProjects(options: Partial<CheckOptions>): Projects {
  return new Projects({
    flags: settingsIn(options),
    isStrict: options.strict,
    rootOf: (folder) => repositoryOf(folder) ?? (isWithin(process.cwd(), folder) ? process.cwd() : undefined),
  });
}

/** `changed` leaves out the paragraphs that the earlier bytes hold as well, wherever and however wrapped. */
async function readDocument(
  { path, absolutePath, format, project }: Input,
  earlier: Buffer | undefined,
  { encoding }: CheckOptions,
): Promise<{ file: TextFile; document: ProseDocument; changed: ProseDocument }> {
  const file = decodeFile(path, await inputBytes(path), encoding);
  const read = await readerOf(format);
  const rules = project.rulesFor(absolutePath);
  const document = openDocument(file.text, read, rules);
  if (!earlier) return { file, document, changed: document };
  // Earlier bytes that do not decode only make their paragraphs count as changed.
  const earlierText = new TextDecoder(file.encoding).decode(earlier);
  const old = new Set(read(earlierText, rules).paragraphs.map(({ text }) => text));
  return {
    file,
    document,
    changed: { ...document, windows: document.windows.filter(({ placed }) => !old.has(placed.paragraph.text)) },
  };
}
