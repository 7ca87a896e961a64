import type { Replacement, Span } from "./span.ts";

/** The kinds that mend a word's letters or spaces, and which the sets of misspellings measure. */
const SPELLING_KINDS = ["non-word", "real-word", "spacing"] as const;
export const PROOFREADING_KINDS = ["grammar", "capital", "hyphen", "apostrophe", "punctuation", "consistency"] as const;
export const KINDS = [...SPELLING_KINDS, ...PROOFREADING_KINDS] as const;
export type FindingKind = (typeof KINDS)[number];

/** The kinds of text that a document can hold. */
export const WHERE = ["prose", "comment", "string", "identifier", "filename"] as const;
export type Where = (typeof WHERE)[number];

/** In letters. A longer word is not checked. */
export const LONGEST_WORD = 40;

/** Something wrong in a window, by offsets into it. Each suggestion replaces exactly that span. */
export interface Flag extends Span {
  readonly kind: FindingKind;
  /** Its row in `SLIPS`, if it is a slip and no misspelling. */
  readonly slip?: string;
  /** What is wrong, in plain words, where the suggestion alone does not show it. */
  readonly reason?: string;
  /** The setting, limit or convention that it breaks, if it is no error otherwise. */
  readonly rule?: "banned" | "dialect" | "length" | "capital";
  /** The probability that the first suggestion is right or, without one, the text wrong. */
  readonly confidence: number;
  /** Whether the model is certain enough of the first suggestion for a sure fix. */
  readonly isProbable?: boolean;
  readonly suggestions: readonly string[];
}

/** A flag in the document: its offsets and suggestions take markup and line breaks into account. */
export interface Finding extends Flag {
  readonly text: string;
  readonly where: Where;
  /** Whether the first suggestion is safe to apply unseen. */
  readonly sure: boolean;
  /** Set where a suggestion could change the syntax around it, so that only a person may put it in. */
  readonly manual?: true;
  /** In a notebook, the number of its cell, counted from 1. */
  readonly cell?: number;
  readonly anchor: Anchor;
  /** The finding in its sentence, without markup. */
  readonly excerpt: Span & { readonly sentence: string; readonly suggestions: readonly string[] };
  /** The nearest one above it. */
  readonly heading?: string;
  /** What its offsets are into, if not the document's text: a path, or in an archive the sentence. */
  readonly within?: string;
  /** The word that a word list must hold for the finding to go away. */
  readonly unknownWord?: string;
}

/** Identifies a finding by its plain words and their neighbours, however the lines are wrapped. */
export interface Anchor {
  readonly before: string;
  readonly word: string;
  readonly after: string;
}

/** A reason why a document with no findings may still not be clean. */
export interface Notice {
  readonly kind: "other-language" | "directive" | "syntax";
  readonly message: string;
  readonly span?: Span;
  /** The language that the user could add, for the text to be checked. */
  readonly locale?: string;
}

/** Whether its first suggestion can simply take its place. The uses of an identifier would not follow. */
export function isReplaceable({ suggestions, manual, where, within }: Finding): boolean {
  return suggestions.length > 0 && !manual && !within && where !== "identifier";
}

/** For a document whose text no one sees, such as the XML in an archive. */
export function inItsSentence(finding: Finding): Finding {
  const { sentence, ...rest } = finding.excerpt;
  return { ...finding, ...rest, text: finding.anchor.word, within: sentence };
}

/** The sure fixes, or with `all` every first suggestion. */
export function fixesOf(findings: readonly Finding[], all: boolean): Replacement[] {
  return findings
    .filter((finding) => isReplaceable(finding) && (all || finding.sure))
    .map(({ start, end, suggestions }) => ({ start, end, text: suggestions[0] }));
}

/** It names the word, since a list shows it far from its place. */
export function describeFinding({ anchor, excerpt, rule, reason: given }: Finding): string {
  if (rule === "length") return `This word has more than ${LONGEST_WORD} letters, and is too long to check.`;
  const [word, [right]] = [quote(anchor.word), excerpt.suggestions];
  const reasons = {
    capital: "is written with a capital",
    banned: "is a banned word",
    dialect: "is of another dialect",
  };
  const reason = given ? `${word}: ${given}` : rule && `${word} ${reasons[rule]}.`;
  if (right === undefined) return reason ?? `Unknown word ${word}.`;
  return reason ? `${reason} Did you mean ${quote(right)}?` : `${word}: did you mean ${quote(right)}?`;
}

/** On one line, though the words may be wrapped over two, with a quote's or a comment's marker between them. */
export function quote(words: string): string {
  return `'${words.replace(/\s[\s>#*/!]*/g, " ")}'`;
}
