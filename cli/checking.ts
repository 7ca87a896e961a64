import type { ProseDocument } from "../core/document.ts";
import type { Finding } from "../core/finding.ts";
import { formatOfFile, PLAIN_TEXT } from "../core/prose/formats.ts";
import { type Checker, checkDocument, openDocument } from "../workspace/checker.ts";
import {
  DEFAULT_MODEL,
  decisionFor,
  FALLBACK_MODEL,
  fallbackNotice,
  type ModelChoice,
  openCorrector,
} from "../workspace/models.ts";
import { readInputs } from "./inputs.ts";
import type { CheckOptions } from "./options.ts";
import { clearProgress, fail, showInstallProgress, showProgress, tell } from "./terminal.ts";
import { fileError, type TextFile } from "./text-file.ts";

export interface CheckedFile extends TextFile {
  readonly findings: readonly Finding[];
}

/** Only the default model gives way to the embedded one. A model or a runtime that was asked for by name must run. */
export async function openChecker({ model, channel, runtime }: CheckOptions): Promise<Checker> {
  const open = async (choice: ModelChoice): Promise<Checker> => ({
    model: choice.model,
    corrector: await openCorrector(choice, showInstallProgress),
    decision: decisionFor(choice),
  });
  const wanted = model ?? DEFAULT_MODEL;
  showProgress(`Loading ${wanted}`);
  try {
    return await open({ model: wanted, channel });
  } catch (error) {
    const reason = (error as Error).message;
    if (model !== undefined || runtime !== "auto") throw new Error(`${wanted} is not available: ${reason}`);
    tell(fallbackNotice(wanted, reason));
    return open({ model: FALLBACK_MODEL, channel });
  }
}

/** Checks each input and hands it on. One that fails is named and sets the exit code. Returns the model, if any ran. */
export async function checkInputs(
  paths: readonly string[],
  options: CheckOptions,
  onChecked: (file: CheckedFile) => void,
): Promise<string | undefined> {
  const files = await readInputs(paths, fail);
  if (files.length === 0) return undefined;
  const checker = await openChecker(options);
  for (const [index, file] of files.entries()) {
    try {
      const document = openDocument(file.text, options.language ?? formatOfFile(file.path) ?? PLAIN_TEXT);
      onChecked({
        ...file,
        findings: await checkWithProgress(checker, document, `[${index + 1}/${files.length}] ${file.path}`),
      });
    } catch (error) {
      fail(fileError(file.path, error));
    }
  }
  return checker.model;
}

export async function checkWithProgress(checker: Checker, document: ProseDocument, label: string): Promise<Finding[]> {
  const total = document.windows.length;
  const findings = await checkDocument(checker, document, (done) =>
    showProgress(`${Math.floor((100 * done) / total)}% ${label}`),
  );
  clearProgress();
  return findings;
}
