import { type Finding, fixesOf } from "../finding.ts";
import type { Format } from "../prose/formats.ts";
import { applyReplacements } from "../span.ts";

/** A benchmark file as one document in which each line stands alone, whatever markup it leaves open. */
export interface LineDocument {
  readonly source: string;
  readonly format: Pick<Format, "read">;
}

export function lineDocument(lines: readonly string[], format: Format): LineDocument {
  const read: Format["read"] = () => {
    let offset = 0;
    return lines.flatMap((line) => {
      // Indentation on a lone line would read as a code block.
      const text = line.trimStart();
      const paragraphs = format.read(text);
      for (const paragraph of paragraphs) paragraph.origin = offset + line.length - text.length;
      offset += line.length + 1;
      return paragraphs;
    });
  };
  return { source: lines.join("\n"), format: { read } };
}

/** The lines with every first suggestion applied. */
export function predictedLines({ source }: LineDocument, findings: readonly Finding[]): string[] {
  return applyReplacements(source, fixesOf(findings, true)).split("\n");
}
