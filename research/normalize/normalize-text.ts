import { capitalize, casingOf } from "../../core/lexicon/casing.ts";
import type { Replacement } from "../../core/span.ts";
import type { Normalizer, Verdict } from "./normalizer.ts";
import { JOINER, plainForm } from "./pairs.ts";
import { type Token, tokensIn } from "./tokens.ts";

export interface Normalized extends Replacement {
  readonly written: string;
  readonly verdict: Verdict;
}

/** The words of a running text, each with what it becomes. Layout and punctuation are left alone. */
export function normalizeWords(text: string, normalizer: Normalizer): Normalized[] {
  // Where the training data has "v'" for "v", the apostrophe is part of the word.
  const tokens = tokensIn(text).map((token) => {
    const clipped = text.slice(token.start, token.end + 1);
    return /['’]$/.test(clipped) && normalizer.knows(plainForm(clipped)) && !isQuoteOpen(text, token)
      ? { ...token, end: token.end + 1, text: clipped }
      : token;
  });
  return normalizeAll(tokens, normalizer).map((one) => ({ ...one, text: one.text.replaceAll(JOINER, " ") }));
}

/** Each line's first column is one token, whatever it holds. Several words stay joined. */
export function normalizeLines(text: string, normalizer: Normalizer): Normalized[] {
  const lines = Array.from(text.matchAll(/[^\r\n]+/g), ({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
    text: line.split("\t")[0].trim(),
  }));
  return normalizeAll(lines, normalizer);
}

function normalizeAll(tokens: readonly Token[], normalizer: Normalizer): Normalized[] {
  const words = [...new Set(tokens.map(({ text }) => plainForm(text)))];
  const verdicts = new Map(normalizer.normalize(words).map((verdict, index) => [words[index], verdict]));
  return tokens.map(({ start, end, text: written }, index) => {
    const verdict = verdicts.get(plainForm(written)) as Verdict;
    const meant = verdict.word ?? plainForm(written);
    return {
      start,
      end,
      written,
      verdict,
      text: meant === plainForm(written) ? written : withCapitals(meant, written, tokens[index + 1]?.text),
    };
  });
}

function withCapitals(meant: string, written: string, next = ""): string {
  const isCapitals = (word: string): boolean => casingOf(word) === "upper";
  if (isCapitals(written) || (casingOf(written) === "capitalized" && written.length === 1 && isCapitals(next)))
    return meant.toUpperCase();
  return /^[\p{Lu}\p{Lt}]/u.test(written) ? capitalize(meant) : meant;
}

function isQuoteOpen(text: string, { start }: Token): boolean {
  return /(?:^|[\s(])['‘][^'’\n]*$/.test(text.slice(Math.max(0, start - 200), start));
}
