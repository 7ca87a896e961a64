import type { ProseDocument } from "../core/document/document.ts";
import type { Finding } from "../core/finding.ts";
import type { Paragraph } from "../core/prose/paragraph.ts";
import { contains } from "../core/span.ts";

/** The text of an archive is XML, so the page shows the paragraphs that are checked, and places the findings in them. */
export function archiveView({ windows }: ProseDocument): { text: string; place(finding: Finding): object } {
  const starts = new Map<Paragraph, number>();
  let text = "";
  for (const paragraph of new Set(windows.map(({ placed }) => placed.paragraph))) {
    starts.set(paragraph, text.length);
    text += `${paragraph.text}\n\n`;
  }
  function place(finding: Finding): object {
    // A footnote or a foreign phrase lies within another paragraph, and comes after it.
    const { placed } = windows.findLast((one) => contains(one.placed.source, finding)) ?? windows[0];
    let at = placed.offset;
    while (placed.paragraph.toSource({ start: at, end: at + 1 }).start < finding.start) at++;
    const [from, { start, end, suggestions }] = [(starts.get(placed.paragraph) as number) + at, finding.excerpt];
    return { from, to: from + end - start, suggestions };
  }
  return { text: text.trimEnd(), place };
}
