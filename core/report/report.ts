// From a window's flags to the findings that the user sees.
import { type DocumentWindow, type ProseDocument, withoutPossessive } from "../document/document.ts";
import type { Anchor, Finding, Flag } from "../finding.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { statusOf } from "../lexicon/word-status.ts";
import { anchorKey, replacementsOf } from "../rules.ts";
import { byPosition, overlaps, type Span } from "../span.ts";

const NEIGHBOURS = 2;
const NEIGHBOURHOOD = 120;
const WORD = /[\p{L}\p{N}]+(?:'\p{L}+)*/gu;

/** Of flags that overlap, the first is kept. */
export function report(
  window: DocumentWindow,
  flags: readonly Flag[],
  document: ProseDocument,
  lexicon: Lexicon,
): Finding[] {
  const { paragraph, offset } = window.placed;
  const apostrophe = paragraph.isQuoted ? "’" : document.apostrophe;
  const findings: Finding[] = [];
  for (const flag of flags) {
    const span = { start: offset + flag.start, end: offset + flag.end };
    const anchor = anchorAt(paragraph.text, span);
    const text = paragraph.sourceText(span);
    const allowed = flag.suggestions.filter((suggestion) => !replacementsOf(suggestion, document.rules.banned));
    const suggestions = allowed.map((suggestion) => paragraph.rewrite(span, suggestion, apostrophe));
    const keepsLayout = !paragraph.hasFixedWidth || suggestions[0]?.length === text.length;
    const isUnknown = !anchor.word.includes(" ") && statusOf(lexicon, anchor.word) !== "known";
    const finding: Finding = {
      ...flag,
      ...paragraph.toSource(span),
      text,
      anchor,
      suggestions,
      sure: flag.sure && allowed[0] === flag.suggestions[0] && keepsLayout && !window.isAmidForeign,
      unknownWord: flag.rule === "dialect" || (isUnknown && !flag.rule) ? withoutPossessive(anchor.word) : undefined,
    };
    if (!findings.some((other) => overlaps(other, finding))) findings.push(finding);
  }
  // A weaker reading of the same words must not take the place of one that was silenced.
  return findings.filter((finding) => isWanted(finding, document)).sort(byPosition);
}

/** Whether no word list, directive or ignore file speaks against a finding. */
export function isWanted(finding: Finding, { rules, isSilenced }: ProseDocument): boolean {
  if (isSilenced(finding) || rules.ignored.has(anchorKey(finding.anchor))) return false;
  return finding.rule === "banned" || !rules.words.has(finding.anchor.word.toLowerCase());
}

/** Returns a test of whether an anchor's words still stand anywhere in a document. */
export function anchorFinder({ windows }: ProseDocument): (anchor: Anchor) => boolean {
  const paragraphs = new Set(windows.map(({ placed }) => placed.paragraph));
  const text = [...paragraphs].map((paragraph) => wordsOf(paragraph.text).join(" ")).join("\n");
  return ({ before, word, after }) => text.includes(wordsOf(`${before} ${word} ${after}`).join(" "));
}

function anchorAt(text: string, { start, end }: Span): Anchor {
  return {
    before: wordsOf(text.slice(Math.max(0, start - NEIGHBOURHOOD), start))
      .slice(-NEIGHBOURS)
      .join(" "),
    word: text.slice(start, end),
    after: wordsOf(text.slice(end, end + NEIGHBOURHOOD))
      .slice(0, NEIGHBOURS)
      .join(" "),
  };
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}
