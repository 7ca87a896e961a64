// The steps before and after the search: from text to windows, and from corrections to findings.

import { readFileSync } from "node:fs";
import type { Correction, Corrector } from "../../core/corrector.ts";
import { decide, type Weighed, weigh } from "../../core/decision/decide.ts";
import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { MOST_SHIFTS, type PriorShifts, priorShiftsOf } from "../../core/decision/error-rates.ts";
import { type DocumentWindow, type ProseDocument, readDocumentInSteps } from "../../core/document/document.ts";
import type { Languages } from "../../core/document/window-languages.ts";
import type { Finding } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import { runAtOnce, type Steps } from "../../core/helpers/steps.ts";
import { identifierWindows, isIdentifierWindow } from "../../core/identifiers/identifier-windows.ts";
import { loneKeyWindows } from "../../core/identifiers/lone-keys.ts";
import { NO_PREFERENCES, type Preferences } from "../../core/preferences.ts";
import type { Format } from "../../core/prose/formats.ts";
import { isFromCode, isRead, type Reader, readProseInSteps } from "../../core/prose/prose.ts";
import { consistencyFlags } from "../../core/report/consistency.ts";
import { lengthFlags, styleFlags } from "../../core/report/house-style.ts";
import { punctuationFlags } from "../../core/report/punctuation.ts";
import { report } from "../../core/report/report.ts";
import { byPosition } from "../../core/span.ts";
import { embeddedNameJudge } from "../../models/embedded/embedded.ts";
import { builtPath } from "../../models/storage/paths.ts";
import { englishOnly } from "./languages.ts";
import type { Pause } from "./time-slices.ts";

/** So many windows go to a corrector together, to share the language model's runs. */
export const WINDOWS_SHARING_RUNS = 8;

// An editor takes these steps one by one, as results come in.
export { MOST_SHIFTS, priorShiftsOf, type Weighed, weigh };

/** A grammar is WebAssembly that cannot be unloaded, so it is loaded once for the process, as a module is. */
const readers = new Map<Format, Promise<Reader>>();

export function readerOf(format: Format): Promise<Reader> {
  return cached(readers, format, () => format.open((name) => readFileSync(builtPath(`grammars/${name}.wasm`))));
}

export function openDocument(
  source: string,
  read: Reader,
  preferences: Preferences = NO_PREFERENCES,
  languages: Languages = englishOnly(),
): ProseDocument {
  return runAtOnce(openDocumentInSteps(source, read, preferences, undefined, languages));
}

export function* openDocumentInSteps(
  source: string,
  read: Reader,
  preferences: Preferences,
  earlier: ProseDocument | undefined,
  languages: Languages,
): Steps<ProseDocument> {
  try {
    const prose = yield* readProseInSteps(read, source, preferences);
    const document = yield* readDocumentInSteps(source, prose, languages, preferences, earlier);
    const identifiers = prose.identifiers?.length
      ? yield* identifierWindows(document, prose.identifiers, prose.code ?? source, embeddedNameJudge())
      : [];
    // A notebook has outputs between its cells, whose keys are not its own.
    const isCode = prose.identifiers?.some(({ where }) => !where) || isFromCode(prose);
    const keys = isCode && !prose.code && isRead("string", preferences) ? loneKeyWindows(document) : [];
    return {
      ...document,
      windows: [...document.windows, ...identifiers, ...keys].sort((a, b) =>
        byPosition(a.placed.source, b.placed.source),
      ),
      notices: [...document.notices, ...(prose.notices ?? [])],
    };
  } catch (error) {
    throw error instanceof RangeError && /call stack/.test(error.message)
      ? new Error("its markup is nested too deeply to be read")
      : error;
  }
}

/** `shifts` are those of the whole document. */
export function findingsIn(
  window: DocumentWindow,
  weighed: readonly Weighed[],
  document: ProseDocument,
  shifts: PriorShifts,
): Finding[] {
  const { lexicon } = window;
  if (isIdentifierWindow(window)) return report(window, window.flags, document);
  const flags = [
    ...lengthFlags(window.placed, lexicon),
    ...styleFlags(window.placed, document, lexicon),
    ...punctuationFlags(window),
    ...decide(window, weighed, document, shifts),
    ...consistencyFlags(window, document),
  ];
  return report(window, flags, document);
}

/** A document's findings under one corrector, with no cache and no fallback. It is for measuring; users get `Engine`. */
export function checkDocument(
  { corrector, decision }: { readonly model?: string; readonly corrector: Corrector; readonly decision: DecisionModel },
  document: ProseDocument,
): Promise<Finding[]> {
  return checkWindows(document, WINDOWS_SHARING_RUNS, async ({ request }) => ({
    correction: await corrector.correct(request),
    decision,
  }));
}

/** Searches some windows at a time, and returns the findings of all in the order of the document. */
export async function checkWindows(
  document: ProseDocument,
  concurrency: number,
  search: (window: DocumentWindow) => Promise<{ correction: Correction; decision: DecisionModel }>,
  pause?: Pause,
): Promise<Finding[]> {
  const weighed: Weighed[][] = [];
  const windows = document.windows.entries();
  async function work(): Promise<void> {
    for (const [index, window] of windows) {
      const { correction, decision } = await search(window);
      weighed[index] = weigh(window, correction, document, decision);
    }
  }
  await Promise.all(Array.from({ length: Math.min(document.windows.length, concurrency) }, work));
  const shifts = priorShiftsOf(weighed.flat(), document.wordCount);
  const findings: Finding[] = [];
  for (const [index, window] of document.windows.entries()) {
    await pause?.();
    for (const finding of findingsIn(window, weighed[index], document, shifts)) findings.push(finding);
  }
  // A window may lie within another, as a name does that is defined within a string.
  return findings.sort(byPosition);
}
