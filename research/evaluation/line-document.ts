import { type Finding, fixesOf } from "../../core/finding.ts";
import type { Prose, Reader } from "../../core/prose/prose.ts";
import { applyReplacements, type Span } from "../../core/span.ts";

/** A benchmark file as one document in which each line stands alone, whatever markup it leaves open. */
export interface LineDocument {
  readonly source: string;
  readonly read: () => Prose;
}

export function lineDocument(lines: readonly string[], reader: Reader): LineDocument {
  const read = (): Prose => {
    let offset = 0;
    const protectedSpans: Span[] = [];
    const paragraphs = lines.flatMap((line) => {
      // Indentation on a lone line would read as a code block.
      const text = line.trimStart();
      const origin = offset + line.length - text.length;
      const prose = reader(text);
      const own = prose.paragraphs.filter((paragraph) => paragraph.text !== "");
      for (const paragraph of own) paragraph.origin = origin;
      for (const { start, end } of prose.protectedSpans ?? [])
        protectedSpans.push({ start: origin + start, end: origin + end });
      offset += line.length + 1;
      return own;
    });
    return { paragraphs, protectedSpans, comments: [], names: [] };
  };
  return { source: lines.join("\n"), read };
}

/** The lines with every first suggestion applied. */
export function predictedLines({ source }: LineDocument, findings: readonly Finding[]): string[] {
  return applyReplacements(source, fixesOf(findings, true)).split("\n");
}
