import { openDocument, WINDOWS_SHARING_RUNS } from "../../api/engine/check-document.ts";
import { alignedText, editsBetween } from "../../core/channel/edit-distance.ts";
import type { Correction, Corrector, Detection } from "../../core/corrector.ts";
import type { DocumentWindow, ProseDocument } from "../../core/document/document.ts";
import type { Languages } from "../../core/document/window-languages.ts";
import type { FindingKind } from "../../core/finding.ts";
import { NO_PREFERENCES } from "../../core/preferences.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import type { Span } from "../../core/span.ts";
import { lineDocument } from "../evaluation/line-document.ts";
import type { ParallelLines } from "../evaluation/pairs.ts";
import type { Example } from "./fit-decision.ts";

/** A window of noisy text, with what it should have been. */
export interface AlignedWindow {
  readonly window: DocumentWindow;
  readonly document: ProseDocument;
  readonly meantParagraph: string;
  /** What a span of the window should read. */
  meantAt(span: Span): string;
}

export interface LabelledDetection extends AlignedWindow {
  readonly detection: Detection;
  readonly meant: string;
  readonly outcome: Example["outcome"];
}

/** So many characters on each side tell whether the repair of a slip is right, or fewer where another error is near. */
const SLIP_CONTEXTS = [8, 2];

/** Searches a document, and reads each detection's outcome off the correct lines. */
export async function labelDetections(
  lines: ParallelLines,
  corrector: Corrector,
  languages?: Languages,
  skipKinds: readonly FindingKind[] = [],
): Promise<LabelledDetection[]> {
  const windows = alignedWindows(lines, languages, skipKinds);
  const corrections: Correction[] = [];
  for (let start = 0; start < windows.length; start += WINDOWS_SHARING_RUNS) {
    const some = windows.slice(start, start + WINDOWS_SHARING_RUNS);
    corrections.push(...(await Promise.all(some.map(({ window }) => corrector.correct(window.request)))));
  }
  return windows.flatMap((aligned, index) =>
    corrections[index].detections.map((detection) => {
      const meant = aligned.meantAt(detection);
      const outcome = detection.slip ? slipOutcomeOf(detection, aligned) : outcomeOf(detection, meant);
      return { ...aligned, detection, meant, outcome };
    }),
  );
}

export function alignedWindows(
  lines: ParallelLines,
  languages?: Languages,
  skipKinds?: readonly FindingKind[],
): AlignedWindow[] {
  const corrupt = lineDocument(lines.corrupt, readMarkdown);
  const typed = corrupt.read();
  const meantParagraphs = lineDocument(lines.correct, readMarkdown).read().paragraphs;
  if (typed.paragraphs.length !== meantParagraphs.length)
    throw new Error(`Noise changed the markup near: ${lines.correct[0]}`);
  const document = openDocument(corrupt.source, () => typed, { ...NO_PREFERENCES, skipKinds }, languages);
  return document.windows.map((window) => {
    const { paragraph, offset } = window.placed;
    const meantParagraph = meantParagraphs[typed.paragraphs.indexOf(paragraph)].text;
    const edits = paragraph.text === meantParagraph ? [] : editsBetween(paragraph.text, meantParagraph);
    const meantAt = ({ start, end }: Span): string =>
      alignedText(meantParagraph, edits, { start: offset + start, end: offset + end });
    return { window, document, meantParagraph, meantAt };
  });
}

/** An alignment of letters cannot say which of two equal words is the extra one, so the repaired text is looked for. */
function slipOutcomeOf({ start, end, typed, alternatives }: Detection, aligned: AlignedWindow): Example["outcome"] {
  const { text } = aligned.window.request;
  const readings = [typed, ...alternatives.map((alternative) => alternative.text)];
  for (const context of SLIP_CONTEXTS) {
    const [before, after] = [text.slice(Math.max(0, start - context), start), text.slice(end, end + context)];
    const index = readings.findIndex((words) => aligned.meantParagraph.includes(before + words + after));
    if (index >= 0) return index === 0 ? "typed" : index - 1;
  }
  return "typed";
}

function outcomeOf({ typed, alternatives }: Detection, meant: string): Example["outcome"] {
  const exact = alternatives.findIndex(({ text }) => text === meant);
  if (exact < 0 && meant.toLowerCase() === typed.toLowerCase()) return "typed";
  const index = exact >= 0 ? exact : alternatives.findIndex(({ text }) => text.toLowerCase() === meant.toLowerCase());
  return index >= 0 ? index : "other";
}
