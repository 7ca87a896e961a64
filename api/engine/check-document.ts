// The steps before and after the search: from text to windows, and from corrections to findings.

import { readFileSync } from "node:fs";
import type { Correction, Corrector } from "../../core/corrector.ts";
import { decide } from "../../core/decision/decide.ts";
import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { type DocumentWindow, type ProseDocument, readDocumentInSteps } from "../../core/document/document.ts";
import type { Languages } from "../../core/document/window-languages.ts";
import type { Finding } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import { runAtOnce, type Steps } from "../../core/helpers/steps.ts";
import { identifierWindows, isIdentifierWindow } from "../../core/identifiers/identifier-windows.ts";
import type { Format } from "../../core/prose/formats.ts";
import { type Reader, readProseInSteps } from "../../core/prose/prose.ts";
import { lengthFlags, styleFlags } from "../../core/report/house-style.ts";
import { isDismissed } from "../../core/report/ignored.ts";
import { report } from "../../core/report/report.ts";
import { NO_RULES, type Rules } from "../../core/rules.ts";
import { byPosition } from "../../core/span.ts";
import { embeddedNameJudge } from "../../models/embedded/embedded.ts";
import { builtPath } from "../../models/storage/paths.ts";
import { englishOnly } from "./languages.ts";

/** A grammar is WebAssembly that cannot be unloaded, so it is loaded once for the process, as a module is. */
const readers = new Map<Format, Promise<Reader>>();

export function readerOf(format: Format): Promise<Reader> {
  return cached(readers, format, () => format.open((name) => readFileSync(builtPath(`grammars/${name}.wasm`))));
}

export function openDocument(
  source: string,
  read: Reader,
  rules: Rules = NO_RULES,
  languages: Languages = englishOnly(),
): ProseDocument {
  return runAtOnce(openDocumentInSteps(source, read, rules, undefined, languages));
}

export function* openDocumentInSteps(
  source: string,
  read: Reader,
  rules: Rules,
  earlier: ProseDocument | undefined,
  languages: Languages,
): Steps<ProseDocument> {
  try {
    const prose = yield* readProseInSteps(read, source, rules);
    const document = yield* readDocumentInSteps(source, prose, languages, rules, earlier);
    const identifiers = prose.identifiers?.length
      ? yield* identifierWindows(document, prose.identifiers, prose.code ?? source, embeddedNameJudge())
      : [];
    return {
      ...document,
      windows: [...document.windows, ...identifiers].sort((a, b) => byPosition(a.placed.source, b.placed.source)),
      notices: [...document.notices, ...(prose.notices ?? [])],
    };
  } catch (error) {
    throw error instanceof RangeError && /call stack/.test(error.message)
      ? new Error("its markup is nested too deeply to be read")
      : error;
  }
}

export function findingsIn(
  window: DocumentWindow,
  correction: Correction,
  document: ProseDocument,
  decision: DecisionModel,
): Finding[] {
  const { lexicon } = window;
  const isKept = (finding: Finding): boolean => !isDismissed(finding, document.rules);
  if (isIdentifierWindow(window)) return report(window, window.flags, document).filter(isKept);
  const flags = [
    ...lengthFlags(window.placed, lexicon),
    ...styleFlags(window.placed, document, lexicon),
    ...decide(window, correction, document, decision),
  ];
  return report(window, flags, document).filter(isKept);
}

/** A document's findings under one corrector, with no cache and no fallback. It is for measuring; users get `Engine`. */
export function checkDocument(
  { corrector, decision }: { readonly model?: string; readonly corrector: Corrector; readonly decision: DecisionModel },
  document: ProseDocument,
): Promise<Finding[]> {
  return checkWindows(document, 1, async (window) =>
    findingsIn(window, await corrector.correct(window.request), document, decision),
  );
}

/** Checks some windows at a time, and returns their findings in the order of the document. */
export async function checkWindows(
  document: ProseDocument,
  concurrency: number,
  check: (window: DocumentWindow) => Promise<Finding[]>,
): Promise<Finding[]> {
  const findings: Finding[][] = [];
  const windows = document.windows.entries();
  async function work(): Promise<void> {
    for (const [index, window] of windows) findings[index] = await check(window);
  }
  await Promise.all(Array.from({ length: Math.min(document.windows.length, concurrency) }, work));
  // A window may lie within another, as a name does that is defined within a string.
  return findings.flat().sort(byPosition);
}
