import type { Channel } from "../channel/channel.ts";
import type { Corrector } from "../corrector.ts";
import type { LanguageModel, Reading } from "../language-model.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { findWords } from "../prose/words.ts";
import { searchBeams } from "./beam.ts";
import { type Candidate, CandidateFinder, type Site } from "./candidates.ts";
import { type Contest, weighDoubts } from "./doubts.ts";
import { type Draft, makeDraft, type Variant } from "./draft.ts";
import { prune } from "./prune.ts";
import { createScorer } from "./scorer.ts";

export interface NlmspellParts {
  readonly lexicon: Lexicon;
  readonly channel: Channel;
  readonly model: LanguageModel;
  /** A model that is cheap enough to score every candidate. With the same one as `model`, this is NgramSpell (§6.2). */
  readonly guide: LanguageModel;
  /** Awaited often, so that a host whose thread this shares can answer requests. */
  pause?(): Promise<void> | undefined;
}

/** The search of §5.1: candidates, a draft, one pass of the model, pruning, and beams over what is left. */
export function createNlmspell({ lexicon, channel, model, guide, pause }: NlmspellParts): Corrector {
  const finder = new CandidateFinder(lexicon, channel);
  return {
    async correct(request) {
      const sites = await finder.sitesOf(findWords(request), request.terms, pause);
      if (sites.length === 0) return { doubts: [], tokens: { pass: 0, search: 0 } };
      const draft = await makeDraft(request.text, sites, guide);
      await pause?.();
      const { readings, shortlists } = await readDraft(draft, sites, model, guide);
      await pause?.();
      const pass = readings.model.tokensRead;

      const places = sites.map(({ word }, index) => {
        const guess = draft.guesses.find(({ start }) => start === word.start);
        const rivals = shortlists[index].filter((candidate) => candidate !== guess);
        return guess ? [draft.keep(guess), ...rivals] : rivals;
      });
      const winners = await searchBeams(places, createScorer(draft, readings.model));
      const contests = sites.flatMap((site, index) => contestsAt(site, shortlists[index]));
      const doubts = await weighDoubts(contests, winners, draft, readings);
      return { doubts, tokens: { pass, search: readings.model.tokensRead - pass } };
    },
  };
}

/** The one pass, which also yields the probability of every candidate's first token. */
async function readDraft(
  draft: Draft,
  sites: readonly Site[],
  model: LanguageModel,
  guide: LanguageModel,
): Promise<{ readings: { model: Reading; guide: Reading }; shortlists: Candidate[][] }> {
  const variants = sites.map(({ candidates }) => candidates.map((candidate) => draft.variant([candidate])));
  const probes: Variant[] = [];
  for (const own of variants) probes.push(...own);
  const reading = await model.read(draft.text, probes);
  const guideReading = model === guide ? reading : await guide.read(draft.text, []);
  const shortlists: Candidate[][] = [];
  let next = 0;
  for (const [index, site] of sites.entries()) {
    const prospects = site.candidates.map((candidate, at) => ({
      candidate,
      variant: variants[index][at],
      estimate: reading.estimates[next++],
    }));
    const guess = site.candidates.find((candidate) => draft.guesses.includes(candidate));
    const shortlist = await prune(site, prospects, { model: reading, guide: guideReading }, guess !== undefined);
    shortlists.push(guess && !shortlist.includes(guess) ? [...shortlist, guess] : shortlist);
  }
  return { readings: { model: reading, guide: guideReading }, shortlists };
}

/** One for each span that candidates replace. An unlisted word is in doubt even with none. */
function contestsAt(site: Site, candidates: readonly Candidate[]): Contest[] {
  const ends = new Set([...(site.standing === "known" ? [] : [site.word.end]), ...candidates.map(({ end }) => end)]);
  return [...ends].map((end) => ({
    site,
    start: site.word.start,
    end,
    candidates: candidates.filter((one) => one.end === end),
  }));
}
