import type { Correction, Corrector } from "../core/corrector.ts";
import { decide } from "../core/decision/decide.ts";
import type { DecisionModel } from "../core/decision/decision-model.ts";
import { type DocumentWindow, type ProseDocument, readDocument } from "../core/document.ts";
import type { Finding } from "../core/finding.ts";
import { Overlay } from "../core/lexicon/overlay.ts";
import type { Format } from "../core/prose/formats.ts";
import { createSurveyor } from "../core/survey.ts";
import { embeddedLanguages, embeddedLexicon } from "../models/embedded/embedded.ts";

/** A corrector with the decision step that belongs to it. */
export interface Checker {
  readonly model: string;
  readonly corrector: Corrector;
  readonly decision: DecisionModel;
}

let survey: ReturnType<typeof createSurveyor> | undefined;

export function openDocument(
  source: string,
  format: Pick<Format, "read">,
  userWords: Overlay = new Overlay(),
): ProseDocument {
  survey ??= createSurveyor(embeddedLexicon(), embeddedLanguages());
  return readDocument(source, format.read(source), survey, userWords);
}

export function findingsIn(
  window: DocumentWindow,
  correction: Correction,
  document: ProseDocument,
  decision: DecisionModel,
): Finding[] {
  return decide(window, correction, document, decision, embeddedLexicon());
}

/** The findings of a whole document, in order. `onWindow` is called as each window is done. */
export async function checkDocument(
  { corrector, decision }: Checker,
  document: ProseDocument,
  onWindow: (done: number) => void = () => {},
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [index, window] of document.windows.entries()) {
    findings.push(...findingsIn(window, await corrector.correct(window.request), document, decision));
    onWindow(index + 1);
  }
  return findings;
}
