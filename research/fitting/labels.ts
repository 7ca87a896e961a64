import { openDocument } from "../../api/engine/check-document.ts";
import { editsBetween } from "../../core/channel/edit-distance.ts";
import type { Corrector, Detection } from "../../core/corrector.ts";
import type { DocumentTraits } from "../../core/document/document.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import type { Span } from "../../core/span.ts";
import { lineDocument } from "../evaluation/line-document.ts";
import type { ParallelLines } from "../evaluation/pairs.ts";
import type { Example } from "./fit-decision.ts";

export interface LabelledDetection {
  readonly detection: Detection;
  readonly windowText: string;
  readonly document: DocumentTraits;
  /** What the detection's span should read. */
  readonly meant: string;
  readonly outcome: Example["outcome"];
}

/** Searches a document, and reads each detection's outcome off the correct lines. */
export async function labelDetections(lines: ParallelLines, corrector: Corrector): Promise<LabelledDetection[]> {
  const corrupt = lineDocument(lines.corrupt, readMarkdown);
  const correct = lineDocument(lines.correct, readMarkdown);
  const typed = corrupt.read();
  const typedParagraphs = typed.paragraphs;
  const meantParagraphs = correct.read().paragraphs;
  if (typedParagraphs.length !== meantParagraphs.length)
    throw new Error(`Noise changed the markup near: ${lines.correct[0]}`);
  const document = openDocument(corrupt.source, () => typed);

  const labelled: LabelledDetection[] = [];
  for (const { request, placed } of document.windows) {
    const meantAt = aligner(placed.paragraph.text, meantParagraphs[typedParagraphs.indexOf(placed.paragraph)].text);
    for (const detection of (await corrector.correct(request)).detections) {
      const meant = meantAt({ start: placed.offset + detection.start, end: placed.offset + detection.end });
      labelled.push({ detection, windowText: request.text, document, meant, outcome: outcomeOf(detection, meant) });
    }
  }
  return labelled;
}

function outcomeOf({ typed, alternatives }: Detection, meant: string): Example["outcome"] {
  if (meant.toLowerCase() === typed.toLowerCase()) return "typed";
  const exact = alternatives.findIndex(({ text }) => text === meant);
  const index = exact >= 0 ? exact : alternatives.findIndex(({ text }) => text.toLowerCase() === meant.toLowerCase());
  return index >= 0 ? index : "other";
}

/** Letters inserted at a span's edge count as its own. */
function aligner(typed: string, meant: string): (span: Span) => string {
  const edits = typed === meant ? [] : editsBetween(typed, meant);
  const shift = (last: (typeof edits)[number] | undefined): number => (last ? last.targetTo - last.to : 0);
  return ({ start, end }) =>
    meant
      .slice(
        start + shift(edits.findLast(({ from, to }) => to <= start && from < start)),
        end + shift(edits.findLast(({ to }) => to <= end)),
      )
      .trim();
}
