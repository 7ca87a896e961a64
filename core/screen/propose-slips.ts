// Where the screen or a rule suspects a slip, and how each could be mended.
import { editDistance } from "../channel/edit-distance.ts";
import type { CorrectionRequest, ScreenOdds } from "../corrector.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import type { Word } from "../prose/words.ts";
import { best, type SpanCandidates } from "../search/candidates.ts";
import { overlaps } from "../span.ts";
import type { Screening } from "./screen.ts";
import { oddsOf, SLIPS } from "./slips.ts";

/** Below these log-odds, with its prior, a slip is not shown even to a learner. */
const LEAST_KEPT = -3;
/** The language model may turn the decision from these log-odds with the prior, up to those of the screen alone. */
const CLOSE_CALL = { from: -0.75, to: 4 };
const MOST_REPAIRS = 3;
const ROWS = Object.entries(SLIPS);
const LEAST_ODDS = Math.min(...ROWS.map(([, { prior, pattern }]) => (pattern ? Infinity : LEAST_KEPT - prior)));
const NUMBER_OR_CODE = /(?<![^ ("])(?:\d+(?:[.,]\d+)*(?:'?s)?(?![\p{L}\d])|`)/gu;

export function proposeSlips(
  { text, locked, skipKinds = [] }: CorrectionRequest,
  words: readonly Word[],
  screening: Screening,
  oddsAt: (index: number) => ScreenOdds,
  lexicon: EnglishLexicon,
): SpanCandidates[] {
  const rows = ROWS.filter(([, { kind }]) => !skipKinds.includes(kind)).map(([name, slip]) => ({
    name,
    slip,
    found: slip.pattern && Array.from(text.matchAll(slip.pattern), (match) => match.index + match[0].length),
  }));
  const found = new Set(rows.flatMap((row) => row.found ?? []));
  const others = Array.from(text.matchAll(NUMBER_OR_CODE), ({ 0: typed, index: start }): Word => {
    return { start, end: start + typed.length, text: typed, followsWord: false, tied: false, opensSentence: false };
  });

  return [...words, ...others].flatMap((word, index) => {
    if (screening.slipOdds(word.start) < LEAST_ODDS && !found.has(word.start)) return [];
    const isWord = index < words.length;
    const previous = isWord && !word.followsWord ? undefined : words.find(({ end }) => end === word.start - 1);
    const next = words[index + 1]?.followsWord ? words[index + 1] : undefined;
    const place = { ...screening, text, word, previous, next, lexicon };
    return rows.flatMap(({ name, slip, found }): SpanCandidates | [] => {
      const tagOdds = oddsOf(slip.tag, screening.tagOdds(word.start));
      const isKept = (odds: number): boolean => found?.includes(word.start) ?? odds + slip.prior >= LEAST_KEPT;
      const repairs = (isKept(tagOdds) ? slip.repairs(place) : [])
        .map(({ odds = 0, ...repair }) => ({ ...repair, screenOdds: tagOdds + odds }))
        .filter((repair) => repair.text !== text.slice(repair.start, repair.end))
        .filter((repair) => isKept(repair.screenOdds) && !locked.some((lock) => overlaps(lock, repair)));
      const candidates = best(repairs, MOST_REPAIRS, ({ screenOdds }) => screenOdds).map((repair) => ({
        ...repair,
        cost: 0,
        confusion: 0,
        logFrequency: 0,
        edits: editDistance(text.slice(repair.start, repair.end), repair.text),
      }));
      if (candidates.length === 0) return [];
      const [{ start, end, screenOdds }] = candidates;
      const isRough = screenOdds + slip.prior < CLOSE_CALL.from || screenOdds > CLOSE_CALL.to;
      const status = lexicon.statusOf(word.text);
      const position = {
        word,
        status,
        recurring: false,
        candidates: [],
        screen: oddsAt(isWord ? index : Number.NaN),
        isRough,
      };
      return { start, end, position, slip: name, candidates };
    });
  });
}
