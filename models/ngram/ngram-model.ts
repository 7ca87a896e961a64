import { memoized } from "../../core/helpers/memo.ts";
import type { Gain, LanguageModel, Reading } from "../../core/language-model.ts";
import { spellingLogProbability } from "../../core/lexicon/character-model.ts";
import { WordTable } from "../../core/lexicon/word-table.ts";
import type { Replacement } from "../../core/span.ts";
import { type ChunkEncoder, TokenizedText } from "../tokenized-text.ts";
import { type NgramTables, SENTENCE_END, SENTENCE_START, trigramLogProbability, UNKNOWN } from "./ngram-tables.ts";
import { ngramWords } from "./ngram-words.ts";

const CACHED_CHUNKS = 50_000;
/** No token further on can see a change. */
const REACH = 2;

/** The language model of NgramSpell (§6.2). A token is a word's number or, if negative, an unknown word's spelling score. */
export function createNgramModel(tables: NgramTables): LanguageModel {
  const vocabulary = new WordTable(tables);
  const tokenOf = (word: string): number => {
    const id = vocabulary.find(word);
    return id >= 0 ? id : spellingLogProbability(tables.spellingCosts, word);
  };
  const encode: ChunkEncoder["encode"] = memoized(CACHED_CHUNKS, (chunk) => {
    const words = ngramWords(chunk);
    return { tokens: words.map(({ word }) => tokenOf(word)), ends: words.map(({ end }) => end) };
  });
  const encoder: ChunkEncoder = { encode, opening: SENTENCE_END, closing: SENTENCE_END };
  return { read: async (text, probes = []) => read(tables, new TokenizedText(text, encoder), probes) };
}

function read(tables: NgramTables, text: TokenizedText, probes: readonly Replacement[]): Reading {
  const { tokens } = text;
  // Each is computed when it is first needed, since most words are in no doubt.
  const known: number[] = new Array(tokens.length);
  function own(from: number, to: number): number {
    let sum = 0;
    for (let index = from; index < to && index < tokens.length; index++) {
      known[index] ??= logProbability(tables, tokens[index - 2], tokens[index - 1], tokens[index]);
      sum += known[index];
    }
    return sum;
  }

  function gain(replacement: Replacement, lookahead: number): Gain {
    const { from, to, inserted } = text.splice(replacement);
    const end = Math.min(tokens.length, to + Math.min(lookahead, REACH));
    let first = tokens[Math.max(0, from - 2)];
    let second = tokens[from - 1];
    let [replaced, following] = [0, 0];
    for (let index = 0; index < inserted.length + end - to; index++) {
      const token = index < inserted.length ? inserted[index] : tokens[to + index - inserted.length];
      const next = logProbability(tables, first, second, token);
      if (index < inserted.length) replaced += next;
      else following += next;
      first = second;
      second = token;
    }
    return { replaced: replaced - own(from, to), following: following - own(to, end) };
  }

  return {
    estimates: probes.map((probe) => gain(probe, 0).replaced),
    logProbability: (start, end) => own(text.tokenAt(start), text.tokenAt(end - 1) + 1),
    logProbabilityAfter: (offset, count) => own(text.tokenAt(offset), text.tokenAt(offset) + count),
    score: async (replacements, lookahead) => replacements.map((replacement) => gain(replacement, lookahead)),
  };
}

function logProbability(
  tables: NgramTables,
  first: number | undefined,
  second: number | undefined,
  token: number,
): number {
  const previous = asContext(second);
  if (previous === SENTENCE_START && token === SENTENCE_END) return 0;
  const spelling = Math.min(token, 0);
  return spelling + trigramLogProbability(tables, asContext(first), previous, token < 0 ? UNKNOWN : token);
}

function asContext(token: number | undefined): number {
  if (token === undefined || token === SENTENCE_END) return SENTENCE_START;
  return token < 0 ? UNKNOWN : token;
}
