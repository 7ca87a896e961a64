// A misspelled identifier becomes a window of its own, so that it is reported, ignored and shown as any finding is.
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import type { Flag } from "../finding.ts";
import type { Steps } from "../helpers/steps.ts";
import { casingOf, inCasing } from "../lexicon/casing.ts";
import { WordSet } from "../lexicon/word-set.ts";
import { Paragraph } from "../prose/paragraph.ts";
import type { Identifier } from "../prose/prose.ts";
import { windowsOf } from "../prose/windows.ts";
import { byPosition } from "../span.ts";
import { partsOf, spellingsIn } from "../vocabulary/name-parts.ts";
import type { FileEvidence, PartJudge } from "./judge.ts";

/** It is judged without a language model, so its request is empty and it brings its flags along. */
export interface IdentifierWindow extends DocumentWindow {
  readonly flags: readonly Flag[];
}

const NO_REQUEST = { text: "", locked: [], terms: [] };
/** A word is a term of the file if this many different names hold it. */
const TERM_USES = 3;
const LONGEST_IDENTIFIER = 200;

export function isIdentifierWindow(window: DocumentWindow): window is IdentifierWindow {
  return "flags" in window;
}

/** A name that is defined several times is flagged at the first. */
export function* identifierWindows(
  source: string,
  identifiers: readonly Identifier[],
  { rules, dialect, languages }: ProseDocument,
  judge: PartJudge,
): Steps<IdentifierWindow[]> {
  const { listed, english } = languages;
  // Names are judged as English, and a word of another listed language passes.
  if (!listed.includes(english)) return [];
  const others = listed.filter((language) => language !== english);
  const isForeign = (word: string): boolean =>
    others.some(({ lexicon }) => lexicon.findListed(word)) && !english.lexicon.findListed(word);
  const windows: IdentifierWindow[] = [];
  const seen = new Set<string>();
  const spellings = spellingsIn(source);
  const terms = new WordSet([...spellings].flatMap(([word, uses]) => (uses >= TERM_USES ? word : [])));
  const file: FileEvidence = {
    usesOf: (word) => spellings.get(word) ?? 0,
    termsNear: (word) => terms.near(word),
    dialect,
    sensitivity: rules.sensitivity,
  };
  for (const { start, end, cell } of identifiers.toSorted(byPosition)) {
    const name = source.slice(start, end);
    if (seen.has(name) || name.length > LONGEST_IDENTIFIER || rules.words.has(name.toLowerCase())) continue;
    seen.add(name);
    const parts = partsOf(name);
    const verdicts = parts
      .map(({ text }) => text.toLowerCase())
      .map((word) =>
        isForeign(word) || rules.words.has(word) || rules.projectWords?.isWidespread(word)
          ? undefined
          : judge(word, file),
      );
    yield;
    if (!verdicts.some(Boolean)) continue;

    // The parts read as the words of a phrase, which gives a finding its neighbours.
    const paragraph = Object.assign(new Paragraph(source, source), { where: "identifier", cell });
    const flags = parts.flatMap((part, index): Flag[] => {
      paragraph.addSpace(start + part.start, start + part.start);
      paragraph.addProse(start + part.start, start + part.end);
      const verdict = verdicts[index];
      if (!verdict) return [];
      const { length } = paragraph.text;
      const suggestions = verdict.suggestions.map((word) => inCasing(casingOf(part.text), word));
      return [{ ...verdict, start: length - part.text.length, end: length, kind: "non-word", suggestions }];
    });
    const [placed] = windowsOf(paragraph);
    windows.push({
      placed,
      flags,
      lexicon: english.lexicon,
      request: NO_REQUEST,
      key: JSON.stringify(NO_REQUEST),
      isAmidForeign: false,
    });
  }
  return windows;
}
