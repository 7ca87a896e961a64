import type { ProseDocument } from "../../core/document/document.ts";
import { describeFinding, type Finding } from "../../core/finding.ts";
import type { Span } from "../../core/span.ts";

export type Match = { readonly offset: number; readonly rule: { id: string; category: { id: string } } };

/** The category, its name and the issue type of each kind that is no typo. */
const CATEGORIES: Record<string, string[] | undefined> = {
  grammar: ["GRAMMAR", "Grammar", "grammar"],
  capital: ["CASING", "Capitalization", "typographical"],
  punctuation: ["PUNCTUATION", "Punctuation", "typographical"],
  "not-checked": ["MISC", "Not checked", "uncategorized"],
};
const CONTEXT_LENGTH = 40;

export function matchesOf({ source, notices }: ProseDocument, findings: readonly Finding[]): Match[] {
  function matchOf({ start, end }: Span, kind: string, message: string, finding?: Finding): Match {
    const [category, name, issueType] = CATEGORIES[kind] ?? ["TYPOS", "Possible typo", "misspelling"];
    // By this name the add-ons know that a word can go into their own dictionary.
    const id = kind === "non-word" ? "SPELLER_RULE" : kind.toUpperCase().replace("-", "_");
    const rule = { id, description: `${name} (${kind})`, issueType, category: { id: category, name } };
    const [from, length] = [Math.max(0, start - CONTEXT_LENGTH), end - start];
    const context = { text: oneLine(source.slice(from, end + CONTEXT_LENGTH)), offset: start - from, length };
    const replacements = finding?.suggestions.map((value) => ({ value })) ?? [];
    const sentence = oneLine(finding?.excerpt.sentence ?? context.text);
    const match = { message, shortMessage: name, offset: start, length, replacements, context, sentence, rule };
    return match;
  }
  // Clients show nothing but matches, and text that was passed over must not look clean.
  const told = notices.map(({ span: { start } = { start: 0 }, message }) => {
    const { index = 0, 0: word = "" } = /\S{1,40}/u.exec(source.slice(start)) ?? {};
    return matchOf({ start: start + index, end: start + index + word.length }, "not-checked", message);
  });
  const found = findings.map((finding) => matchOf(finding, finding.kind, describeFinding(finding), finding));
  return [...found, ...told].sort((a, b) => a.offset - b.offset);
}

/** Half of a surrogate pair goes too, since it would break a strict JSON parser. */
function oneLine(text: string): string {
  return text.replace(/[\r\n\p{Cs}]/gu, " ");
}
