import type { ProseDocument } from "../core/document.ts";
import type { Finding } from "../core/finding.ts";
import { chooseRuntime } from "../models/runtime/choose-runtime.ts";
import { type Checker, checkDocument } from "../workspace/checker.ts";
import {
  DEFAULT_MODEL,
  decisionFor,
  FALLBACK_MODEL,
  fallbackNotice,
  type ModelChoice,
  openCorrector,
} from "../workspace/models.ts";
import type { Settings } from "../workspace/settings.ts";
import { clearProgress, showInstallProgress, showProgress, tell } from "./terminal.ts";

/** Only the default model gives way to the embedded one. A model or a runtime that was asked for by name must run. */
export async function openChecker({ model, channel, runtime }: Settings, strict = false): Promise<Checker> {
  const open = async (choice: ModelChoice): Promise<Checker> => ({
    model: choice.model,
    corrector: await openCorrector(choice, { onProgress: showInstallProgress }),
    decision: decisionFor(choice),
  });
  const wanted = model ?? DEFAULT_MODEL;
  if (runtime === "tfjs") tell(`networks run on ${(await chooseRuntime(runtime)).description}`);
  showProgress(`Loading ${wanted}`);
  try {
    return await open({ model: wanted, channel, runtime });
  } catch (error) {
    const reason = (error as Error).message;
    if (model !== undefined || runtime !== "auto" || strict) throw new Error(`${wanted} is not available: ${reason}`);
    tell(fallbackNotice(wanted, reason));
    return open({ model: FALLBACK_MODEL, channel });
  }
}

export async function checkWithProgress(checker: Checker, document: ProseDocument, label: string): Promise<Finding[]> {
  const total = document.windows.length;
  const findings = await checkDocument(checker, document, (done) =>
    showProgress(`${Math.floor((100 * done) / total)}% ${label}`),
  );
  clearProgress();
  return findings;
}
