import { readerOf } from "../api/engine/check-document.ts";
import { IN_PATH } from "../api/engine/check-filename.ts";
import type { Anchor } from "../core/finding.ts";
import { anchorKey, type Preferences } from "../core/preferences.ts";
import { entriesIn, isNeeded } from "../core/report/ignored.ts";
import type { CheckedFile } from "./check-inputs.ts";

/** The preferences for a run that sees every finding, whichever entry has silenced it so far. */
export const WITHOUT_BASELINE: Partial<Preferences> = { ignored: new Set(), ignoredAnywhere: undefined };

/** A file's entries whose words have gone. No other may go, since another model or setting may find what this run does not. */
export async function staleEntries(file: CheckedFile, added: readonly Anchor[] = []): Promise<Anchor[]> {
  const { project, absolutePath, format, text, findings } = file;
  const preferences = project.preferencesFor(absolutePath);
  const found = new Set(findings.map(({ anchor }) => anchorKey(anchor)));
  const doubted = entriesIn(preferences).filter((entry) => entry.before !== IN_PATH && !found.has(anchorKey(entry)));
  if (doubted.length === 0 || !file.model) return [];
  const prose = (await readerOf(format))(text, { ...preferences, check: undefined }).paragraphs.map((one) => one.text);
  const recorded = new Set([...preferences.ignored, ...added.map(anchorKey)]);
  return doubted.filter((entry) => !isNeeded(entry, text, prose, (key) => recorded.has(key)));
}
