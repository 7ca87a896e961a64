// Repairs of small slips of grammar. The screen proposes most, and two exact rules propose the rest.
import { editDistance } from "../channel/edit-distance.ts";
import type { Slip } from "../finding.ts";
import { casingOf, inCasing } from "../lexicon/casing.ts";
import { articleBefore } from "../lexicon/english/articles.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { otherFormsOf } from "../lexicon/english/inflections.ts";
import type { Word } from "../prose/words.ts";
import { best, type SpanCandidates, type WordCandidates } from "../search/candidates.ts";
import type { Screening } from "./screen.ts";
import { SMALL_WORDS, Tag } from "./tags.ts";

/** The screen's least log-odds for a proposal. */
const LEAST_ODDS = 0;
const MOST_REPAIRS = 3;
/** Before these, "a" is the name of something, as in "a or b". */
const AFTER_A_NAME = /^(?:and|or|is|are|in|of|on|at|as|if|into|equals)\b(?![-`])/;

/** What a repair writes, and the screen's log-odds for it. */
type Repair = readonly [text: string, odds: number];

/** Each proposal spans whole words, so one for a missing or extra word takes in a neighbour. */
export function proposeSlips(
  text: string,
  positions: readonly WordCandidates[],
  { tagOdds, meant }: Screening,
  lexicon: EnglishLexicon,
): SpanCandidates[] {
  return positions.flatMap((position, index) => {
    const { word } = position;
    const previous = word.followsWord ? positions[index - 1].word : undefined;
    const next = positions[index + 1]?.word.followsWord ? positions[index + 1].word : undefined;
    const { [Tag.extra]: extra, [Tag.form]: form, [Tag.swapped]: swapped } = tagOdds(word.start);
    const following = word.end + 1;
    const proposals: SpanCandidates[] = [];

    function propose(slip: Slip, { start }: Word, { end }: Word, repairs: readonly Repair[]): void {
      const likely = repairs.filter(([, odds]) => odds >= LEAST_ODDS || slip === "doubled" || slip === "article");
      const candidates = best(likely, MOST_REPAIRS, ([, odds]) => odds).map(([repaired, screenOdds]) => ({
        start,
        end,
        text: repaired,
        screenOdds,
        cost: 0,
        confusion: 0,
        logFrequency: 0,
        edits: editDistance(text.slice(start, end), repaired),
      }));
      if (candidates.length > 0) proposals.push({ start, end, position, slip, candidates });
    }

    const before = positions[index - 1]?.word;
    if (before?.end === word.start - 1 && before.text.toLowerCase() === word.text && text[before.end] === " ") {
      // Three in a row are meant, or are no prose, and the same holds for two that stand alone.
      const isRun =
        positions.length === 2 ||
        next?.text === word.text ||
        (before.followsWord && positions[index - 2].word.text === word.text);
      // Markup may end between the two, and then the space there must stay.
      const [first, last, kept] = previous ? [previous, word, previous] : [word, next, next];
      if (last && kept && !isRun && !word.tied && !before.tied) propose("doubled", first, last, [[kept.text, extra]]);
    } else if (SMALL_WORDS.includes(word.text) && !word.tied && next?.text !== word.text) {
      const kept = previous ?? next;
      if (kept) propose("extra", previous ?? word, previous ? word : kept, [[kept.text, extra]]);
    }
    if (next && swapped >= LEAST_ODDS && casingOf(word.text + next.text) === "lower" && !word.tied && !next.tied)
      propose("swapped", word, next, [[`${next.text} ${word.text}`, swapped]]);

    const isArticle = /^an?$/i.test(word.text);
    const inPlace = (other: string): Repair => [inCasing(casingOf(word.text), other), form + meant(word.start, other)];
    if (form >= LEAST_ODDS && !isArticle)
      propose(
        "form",
        word,
        word,
        otherFormsOf(lexicon, word.text.toLowerCase()).map((other) => inPlace(other.word)),
      );
    if (text[word.end] !== " ") return proposals;

    const after = text.slice(following, following + 40);
    const mayBeName = word.tied || AFTER_A_NAME.test(after) || (word.text[0] === "A" && !word.opensSentence);
    const article = isArticle && !mayBeName && articleBefore(after, lexicon);
    if (article && article !== word.text.toLowerCase()) propose("article", word, word, [inPlace(article)]);
    // The word that is missing may belong before code or a number, and then only the word before can carry it.
    const odds = tagOdds(following);
    const missing = SMALL_WORDS.filter((_, at) => odds[Tag.missing + at] >= LEAST_ODDS).map(
      (small): Repair => [
        next ? `${small} ${next.text}` : `${word.text} ${small}`,
        odds[Tag.missing + SMALL_WORDS.indexOf(small)],
      ],
    );
    propose("missing", next ?? word, next ?? word, missing);
    return proposals;
  });
}
