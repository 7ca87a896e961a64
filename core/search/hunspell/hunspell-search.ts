// The search in a language that has a Hunspell dictionary. The dictionary chooses the places, as the screen does in English.
import { type Corrector, NO_CORRECTION } from "../../corrector.ts";
import type { LanguageModel, Reading } from "../../language-model.ts";
import type { HunspellLexicon } from "../../lexicon/hunspell/hunspell-lexicon.ts";
import { findWords } from "../../prose/words.ts";
import { groupedBySpan, isOpen, scoreDetections } from "../detections.ts";
import { makeDraft } from "../draft.ts";
import { readingOnly } from "../excerpts.ts";
import type { HunspellCandidateFinder } from "./hunspell-candidates.ts";

export interface HunspellParts {
  readonly lexicon: HunspellLexicon;
  readonly finder: HunspellCandidateFinder;
  /** Without one, words are ranked by their frequency and the channel. */
  readonly model?: LanguageModel;
  /** Awaited before each word that may take long. */
  pause(): Promise<void>;
}

/** The characters that the model reads before a place. */
const CONTEXT = 80;

export function createHunspellSearch({ lexicon, finder, model, pause }: HunspellParts): Corrector {
  const unigram = unigramModel(lexicon);
  return {
    async correct(request) {
      const positions = await finder.candidatesOf(findWords(request, lexicon), request.terms, pause);
      if (positions.length === 0) return NO_CORRECTION;
      const draft = await makeDraft(request.text, positions, unigram);
      // A word with no neighbour is left alone.
      const spans = positions
        .flatMap((position) => groupedBySpan(position, position.candidates))
        .filter(({ candidates }) => candidates.length > 0);
      const places = spans.map((span) => ({ ...draft.variant([draft.keep(span)]), context: CONTEXT }));
      const ngram = await unigram.read(draft.text, []);
      const reading = model ? await readingOnly(places, model).read(draft.text, []) : ngram;
      const pass = reading.tokensRead;
      const scored = await scoreDetections(spans, [], draft, { model: reading, ngram });
      return {
        detections: scored.filter((detection, index) => isOpen(detection, spans[index])),
        tokens: { pass, search: reading.tokensRead - pass },
      };
    },
  };
}

/** It stands where the n-gram model does in English. */
function unigramModel(lexicon: HunspellLexicon): LanguageModel {
  const logProbabilityOf = (words: string): number =>
    words.split(" ").reduce((sum, word) => sum + lexicon.logProbabilityOf(word.toLowerCase()), 0);
  return {
    read: async (text, probes): Promise<Reading> => ({
      estimates: probes.map(() => 0),
      logProbability: (start, end) => logProbabilityOf(text.slice(start, end)),
      logProbabilityAfter: () => 0,
      score: async (replacements) =>
        replacements.map((one) => ({
          replaced: logProbabilityOf(one.text) - logProbabilityOf(text.slice(one.start, one.end)),
          following: 0,
        })),
      tokensRead: 0,
    }),
  };
}
