// From a window's flags to the findings that the user sees.

import { withoutPossessive } from "../document/analysis.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { isWithinSingleQuotes } from "../document/quotations.ts";
import type { Finding, Flag } from "../finding.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { replacementsOf, skippedKinds } from "../preferences.ts";
import type { Paragraph } from "../prose/paragraph.ts";
import { sentenceAround } from "../prose/windows.ts";
import { isEditable, isSure } from "../safety/policy.ts";
import { byPosition, overlaps, type Span } from "../span.ts";
import { anchorAt, isDismissed, isIgnored } from "./ignored.ts";
import { isCredible } from "./terse-text.ts";

const BROKEN_WORD = /(\p{L}+)-[ \t]*[\r\n]\P{L}*(\p{L}+)/u;

/** Of flags that overlap, the first is kept. */
export function report(window: DocumentWindow, flags: readonly Flag[], document: ProseDocument): Finding[] {
  const [{ lexicon }, { paragraph, offset }] = [window, window.placed];
  const findings: Finding[] = [];
  for (const flag of flags) {
    if (!isCredible(flag, window, document)) continue;
    const words = { start: offset + flag.start, end: offset + flag.end };
    const anchor = anchorAt(paragraph.text, words);
    const allowed = flag.suggestions.filter((suggestion) => !replacementsOf(suggestion, document.preferences.banned));
    const span =
      !flag.reason && hasStrayApostrophe(paragraph, words, allowed[0]) ? { ...words, end: words.end + 1 } : words;
    const text = paragraph.sourceText(span);
    if (!flag.rule && isCompoundOverLines(text, allowed[0], lexicon)) continue;
    const manual = allowed.length > 0 && !isEditable(paragraph, anchor.word, allowed[0]);
    const suggestions = allowed
      .filter((suggestion) => manual || isEditable(paragraph, anchor.word, suggestion))
      .map((suggestion) => paragraph.rewrite(span, suggestion, document.apostrophe));
    const [sentence, place] = [sentenceAround(window.placed.text, flag), paragraph.toSource(span)];
    const fix = { flag, window, document, span, sentence, typed: anchor.word, right: allowed[0], edit: suggestions[0] };
    const isUnknown = !flag.slip && /^[\p{L}\p{M}']+$/u.test(anchor.word) && lexicon.statusOf(anchor.word) !== "known";
    const finding: Finding = {
      ...flag,
      ...place,
      excerpt: {
        sentence: window.placed.text.slice(sentence.start, sentence.end),
        start: flag.start - sentence.start,
        end: flag.end - sentence.start,
        suggestions: allowed,
      },
      heading: document.headingAt(place.start),
      text,
      where: paragraph.where,
      ...(paragraph.cell && { cell: paragraph.cell }),
      anchor,
      suggestions,
      sure: allowed.length > 0 && isSure(fix),
      ...(manual && { manual }),
      unknownWord: (flag.rule ? ["dialect", "capital"].includes(flag.rule) : isUnknown)
        ? withoutPossessive(anchor.word)
        : undefined,
    };
    if (!findings.some((other) => overlaps(other, finding))) findings.push(finding);
  }
  // Silenced findings are dropped last, so that a weaker flag on the same words does not appear in their place.
  return findings.filter((finding) => isWanted(finding, document)).sort(byPosition);
}

/** Whether the apostrophe that a word lacks was typed after it, as in "doesnt'". */
function hasStrayApostrophe(paragraph: Paragraph, { start, end }: Span, right = ""): boolean {
  const { text } = paragraph;
  const isMisplaced = text[end] === "'" && right.includes("'") && !text.slice(start, end).includes("'");
  return isMisplaced && text[end + 1] !== "'" && !paragraph.isQuoted && !isWithinSingleQuotes(paragraph, start);
}

/** A word that is broken at a line's end is read as one, but its hyphen may belong there, as in "well-known". */
function isCompoundOverLines(text: string, right: string | undefined, lexicon: Lexicon): boolean {
  const halves = BROKEN_WORD.exec(text)?.slice(1);
  if (!halves || (right !== undefined && lexicon.isMisspelling(halves.join(""), right))) return false;
  return right === undefined || right.includes(" ") || halves.every((half) => lexicon.statusOf(half) !== "unknown");
}

/** Whether no setting, word list, directive or ignore file speaks against a finding. */
export function isWanted(finding: Finding, document: ProseDocument): boolean {
  const { preferences, isSilenced } = document;
  if (skippedKinds(preferences).includes(finding.kind) || isSilenced(finding)) return false;
  if (isIgnored(finding.anchor, document) || isDismissed(finding, preferences)) return false;
  return (
    finding.rule === "banned" || finding.kind === "grammar" || !preferences.words.has(finding.anchor.word.toLowerCase())
  );
}
