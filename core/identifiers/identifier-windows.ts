// A misspelled identifier becomes a window of its own, so that it is reported, ignored and shown as any finding is.

import { againstStaying, type DecisionModel, oddsOf } from "../decision/decision-model.ts";
import { isFlagged } from "../decision/error-rates.ts";
import { EMPTY_ANALYSIS } from "../document/analysis.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import type { Flag } from "../finding.ts";
import type { Steps } from "../helpers/steps.ts";
import { casingOf, inCasing, SHORTEST_KNOWN_TYPO } from "../lexicon/casing.ts";
import { dialectOf, respell } from "../lexicon/dialect.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { WordSet } from "../lexicon/word-set.ts";
import { Paragraph } from "../prose/paragraph.ts";
import type { Identifier } from "../prose/prose.ts";
import { windowsOf } from "../prose/windows.ts";
import { best } from "../search/candidates.ts";
import { byPosition } from "../span.ts";
import { OFTEN } from "../vocabulary/file-words.ts";
import { partsOf, spellingsIn } from "../vocabulary/name-parts.ts";
import type { ProjectWords } from "../vocabulary/project-words.ts";
import type { Evidence, PartReader } from "./judge.ts";

/** It is judged without a language model, so its request is empty and it brings its flags along. */
export interface IdentifierWindow extends DocumentWindow {
  readonly flags: readonly Flag[];
}

export interface NameJudge {
  readonly read: PartReader;
  readonly model: DecisionModel;
}

const NO_REQUEST = { text: "", locked: [], terms: [] };
/** A further suggestion must be this likely. */
const LEAST_PLAUSIBLE = 0.03;
const COMMON_WORD = -11.5;
const LONGEST_IDENTIFIER = 200;

export function isIdentifierWindow(window: DocumentWindow): window is IdentifierWindow {
  return "flags" in window;
}

/** A name that is defined several times is flagged at the first. `code` is what counts as the file around the names. */
export function* identifierWindows(
  { source, preferences, dialect, languages: { listed, english } }: ProseDocument,
  identifiers: readonly Identifier[],
  code: string,
  { read, model }: NameJudge,
): Steps<IdentifierWindow[]> {
  // Names are judged as English, and a word of another listed language passes.
  if (!listed.includes(english)) return [];
  const { lexicon } = english;
  const evidence = evidenceIn(code, lexicon, preferences.projectWords);

  function judge(part: string): Pick<Flag, "suggestions" | "confidence"> | undefined {
    const word = part.toLowerCase();
    const readings = preferences.words.has(word) ? [] : read(part, evidence);
    const isForeign = (): boolean => listed.some((one) => one !== english && one.lexicon.findListed(word));
    if (readings.length === 0 || preferences.projectWords?.isWidespread(word) || isForeign()) return undefined;
    const rows = readings.map(({ features }) => features);
    const [, ...probabilities] = againstStaying(oddsOf(model, rows, rows.length));
    const ranked = best([...readings.keys()], readings.length, (at) => probabilities[at]);
    // As in prose, it is reported however many programmers repeat it.
    const { knownCorrection, packagesGain } = readings[ranked[0]].features;
    const isKnownTypo = knownCorrection > 0 && packagesGain > 0 && word.length >= SHORTEST_KNOWN_TYPO;
    if (!isKnownTypo && !isFlagged(probabilities[ranked[0]], model.flagAt, preferences.sensitivity)) return undefined;
    const words = ranked
      .filter((at, rank) => rank === 0 || probabilities[at] >= LEAST_PLAUSIBLE)
      .map((at) => readings[at].word);
    const spelled = words.map(
      (one) => (dialect && dialectOf(lexicon.findListed(one)) && respell(lexicon, one, dialect)?.word) || one,
    );
    const casing = casingOf(part) === "mixed" ? "capitalized" : casingOf(part);
    return {
      suggestions: [...new Set(spelled)].map((one) => inCasing(casing, one)),
      confidence: Math.floor(1000 * probabilities[ranked[0]]) / 1000,
    };
  }

  const windows: IdentifierWindow[] = [];
  const seen = new Set<string>();
  for (const { start, end, cell, where = "identifier" } of identifiers.toSorted(byPosition)) {
    const name = source.slice(start, end);
    if (seen.has(name) || name.length > LONGEST_IDENTIFIER || preferences.words.has(name.toLowerCase())) continue;
    seen.add(name);
    const parts = judgedPartsOf(name, lexicon);
    const verdicts = parts.map(({ text }) => judge(text));
    yield;
    if (!verdicts.some(Boolean)) continue;

    // The parts read as the words of a phrase, which gives a finding its neighbours.
    const paragraph = Object.assign(new Paragraph(source, source), { where, cell });
    const flags = parts.flatMap((part, index): Flag[] => {
      paragraph.addSpace(start + part.start, start + part.start);
      paragraph.addProse(start + part.start, start + part.end);
      const verdict = verdicts[index];
      if (!verdict) return [];
      const { length } = paragraph.text;
      return [{ ...verdict, start: length - part.text.length, end: length, kind: "non-word" }];
    });
    windows.push(flaggedWindow(paragraph, flags, lexicon));
  }
  return windows;
}

export function flaggedWindow(paragraph: Paragraph, flags: readonly Flag[], lexicon: Lexicon): IdentifierWindow {
  const [[placed], key] = [windowsOf(paragraph), JSON.stringify(NO_REQUEST)];
  return { placed, flags, lexicon, request: NO_REQUEST, key, isAmidForeign: false, analysis: EMPTY_ANALYSIS };
}

export function evidenceIn(code: string, lexicon: Lexicon, project?: ProjectWords): Evidence {
  const spellings = spellingsIn(code);
  const isTerm = (word: string): boolean => !lexicon.findListed(word) && !lexicon.isMisspelling(word);
  const terms = new WordSet([...spellings].flatMap(([word, uses]) => (uses >= OFTEN && isTerm(word) ? word : [])));
  return {
    usesOf: (word) => spellings.get(word) ?? 0,
    filesWith: (word) => project?.filesWith(word) ?? 0,
    termsNear: (word) => [...terms.near(word), ...(project?.termsNear(word) ?? [])],
  };
}

/** A shift key that was held too long cuts a word in two, as in `retryAFter`. Those two are one part here. */
export function judgedPartsOf(name: string, lexicon: Lexicon): ReturnType<typeof partsOf> {
  const isCut = (letter: string, rest: string): boolean =>
    !lexicon.findListed(rest.toLowerCase()) &&
    (lexicon.findListed((letter + rest).toLowerCase())?.logFrequency ?? -Infinity) > COMMON_WORD;
  const mended = name.replace(/(?<![A-Z])([A-Z])([A-Z][a-z]{2,})/g, (word, letter, rest) =>
    isCut(letter, rest) ? letter + rest.toLowerCase() : word,
  );
  return partsOf(mended).map((part) => ({ ...part, text: name.slice(part.start, part.end) }));
}
