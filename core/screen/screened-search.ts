// The search that spares the language model most of the text. The screen says where to look, the n-gram model scores
// the candidates there, and the gate passes on only the places that may still be wrong.
import { type CorrectionRequest, type Corrector, type Detection, NO_CORRECTION } from "../corrector.ts";
import { findWords, type Word } from "../prose/words.ts";
import { type Candidate, CandidateFinder, nearestOf, type WordCandidates } from "../search/candidates.ts";
import { groupedBySpan, type SpanCandidates, scoreDetections } from "../search/detections.ts";
import { type Draft, makeDraft } from "../search/draft.ts";
import { readingOnly } from "../search/excerpts.ts";
import { type NlmspellParts, search } from "../search/nlmspell.ts";
import { overlaps } from "../span.ts";
import { type Gate, passingAlternatives } from "./gate.ts";
import { LEAST_ODDS, type Screen, type Tags } from "./screen.ts";
import { proposeSlips } from "./slips.ts";
import { TAG_COUNT, Tag } from "./tags.ts";

export interface ScreenParts extends NlmspellParts {
  readonly screen: Screen;
  readonly grammar: boolean;
}

/** What reaches the gate. Each span has its detection at the same index. */
export interface Proposals {
  readonly draft: Draft;
  readonly spans: readonly SpanCandidates[];
  readonly detections: readonly Detection[];
  /** Adds what the screen says of a detection's words. */
  withOdds(detection: Detection): Detection;
}

/** By the document's noise level: the screen's least log-odds of an error for a listed word to get candidates. */
const LEAST_SUSPECT_ODDS = [-4.5, -6, -7.5];

/** The characters that the model reads before a place. Which word is meant can hang on the topic, and grammar is local. */
const CONTEXT = { spelling: 120, spellingAmidNoise: 160, grammar: 80 };

export function createScreenedSearch(parts: ScreenParts, gate: Gate): Corrector {
  const propose = createProposer(parts);
  return {
    async correct(request) {
      const { draft, spans, detections, withOdds } = await propose(request);
      const passed = spans.flatMap((span, index) => {
        // The gate leans on the n-gram model, which has never seen most names and scientific terms.
        const mayBeName = !span.slip && /^\p{Lu}/u.test(span.position.word.text) && nearestOf(span.position).length > 0;
        const texts = passingAlternatives(gate, detections[index], request, parts.lexicon) ?? (mayBeName && []);
        return texts ? { ...span, candidates: span.candidates.filter(({ text }) => texts.includes(text)) } : [];
      });
      if (passed.length === 0) return NO_CORRECTION;

      const spellings = passed.filter(({ slip }) => !slip);
      // Every reading of a passed word competes, also one that begins at the word before.
      const rivals = spans.filter((span) => !span.slip && spellings.some((other) => overlaps(other, span)));
      const positions: WordCandidates[] = [...new Set(rivals.map(({ position }) => position))];
      const slips = passed.filter(({ slip, candidates }) => slip && candidates.length > 0);
      const pinned = new Set(spellings.flatMap(({ candidates }) => candidates as Candidate[]));

      const read = [...spans.filter(({ position, slip }) => !slip && positions.includes(position)), ...slips];
      if (read.length === 0) return NO_CORRECTION;
      const places = read.map((span) => ({
        ...draft.variant([draft.keep(span)]),
        context: CONTEXT[span.slip ? "grammar" : request.noiseLevel ? "spellingAmidNoise" : "spelling"],
      }));
      const model = parts.model === parts.ngram ? parts.model : readingOnly(places, parts.model);
      const correction = await search({ draft, positions, pinned, slips }, { ...parts, model });
      return { ...correction, detections: correction.detections.map(withOdds) };
    },
  };
}

/** The steps before the gate, which is fitted on their results. */
export function createProposer(
  parts: Omit<ScreenParts, "model" | "pruning">,
): (request: CorrectionRequest) => Promise<Proposals> {
  const { lexicon, channel, ngram, screen, grammar } = parts;
  const finder = new CandidateFinder(lexicon, channel);
  return async (request) => {
    const { text, terms, noiseLevel = 0 } = request;
    const words = findWords(request);
    const tags = words.length > 0 ? await screen.tag(request) : () => LEAST_ODDS;
    const isSuspect = (word: Word): boolean =>
      tags(word.start, Tag.misspelled) >= LEAST_SUSPECT_ODDS[noiseLevel] ||
      lexicon.isMisspelling(word.text.toLowerCase());
    const positions = await finder.candidatesOf(words, terms, { isSuspect });
    const draft = await makeDraft(text, positions, ngram);
    const spans = [
      ...positions.flatMap((position) => groupedBySpan(position, position.candidates)),
      ...(grammar ? proposeSlips(text, positions, tags, lexicon) : []),
    ];
    const withOdds = (detection: Detection): Detection => ({ ...detection, screen: oddsAt(detection, words, tags) });
    if (spans.length === 0) return { draft, spans, detections: [], withOdds };
    const reading = await ngram.read(draft.text, []);
    const detections = await scoreDetections(spans, [], draft, { model: reading, ngram: reading });
    return { draft, spans, detections: detections.map(withOdds), withOdds };
  };
}

function oddsAt(detection: Detection, words: readonly Word[], tags: Tags): Detection["screen"] {
  const first = words.findIndex((word) => overlaps(word, detection));
  const end = words.findLastIndex((word) => overlaps(word, detection)) + 1;
  const largest = (some: readonly Word[], fromTag: number, toTag: number): number => {
    let odds = LEAST_ODDS;
    for (const { start } of some) for (let tag = fromTag; tag < toTag; tag++) odds = Math.max(odds, tags(start, tag));
    return odds;
  };
  const own = words.slice(first, end);
  const neighbours = [...words.slice(Math.max(0, first - 1), first), ...words.slice(end, end + 1)];
  return {
    misspelled: largest(own, Tag.misspelled, Tag.extra),
    slip: largest(own, Tag.extra, TAG_COUNT),
    neighbours: largest(neighbours, Tag.misspelled, TAG_COUNT),
  };
}
