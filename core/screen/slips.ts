// Repairs of one-word slips of grammar. The screen proposes most, and two exact rules propose the rest.
import { editDistance } from "../channel/edit-distance.ts";
import type { Slip } from "../finding.ts";
import { casingOf, inCasing } from "../lexicon/casing.ts";
import { articleBefore } from "../lexicon/english/articles.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { otherFormsOf } from "../lexicon/english/inflections.ts";
import type { Word } from "../prose/words.ts";
import type { WordCandidates } from "../search/candidates.ts";
import type { SpanCandidates } from "../search/detections.ts";
import type { Span } from "../span.ts";
import type { Tags } from "./screen.ts";
import { SMALL_WORDS, Tag } from "./tags.ts";

/** The screen's least log-odds for a proposal. */
const LEAST_ODDS = -4;
const MOST_MISSING_WORDS = 3;
/** Before these, "a" is the name of something, as in "a or b". */
const AFTER_A_NAME = /^(?:and|or|is|are|in|of|on|at|as|if|into|equals)\b(?![-`])/;

/** What a repair writes, and the tag that speaks for it. */
type Repair = readonly [text: string, tag?: number];

/** Each proposal spans whole words, so one for a missing or extra word takes in a neighbour. */
export function proposeSlips(
  text: string,
  positions: readonly WordCandidates[],
  tags: Tags,
  lexicon: EnglishLexicon,
): SpanCandidates[] {
  return positions.flatMap((position, index) => {
    const { word } = position;
    const previous = word.followsWord ? positions[index - 1].word : undefined;
    const next = positions[index + 1]?.word.followsWord ? positions[index + 1].word : undefined;
    const proposals: SpanCandidates[] = [];

    function propose(slip: Slip, { start, end }: Span, repairs: readonly Repair[], taggedAt = word.start): void {
      const candidates = repairs.map(([repaired, tag]) => ({
        start,
        end,
        text: repaired,
        edits: editDistance(text.slice(start, end), repaired),
        cost: 0,
        confusion: 0,
        screenOdds: tag === undefined ? undefined : tags(taggedAt, tag),
      }));
      if (candidates.length > 0) proposals.push({ start, end, position, slip, candidates });
    }

    const isRepeat = previous?.text.toLowerCase() === word.text;
    // Three in a row are meant, or are no prose.
    const isLongerRun =
      text.startsWith(` ${word.text} `, word.end) || ` ${text}`.endsWith(` ${word.text} ${word.text} `, word.start + 1);
    if (isRepeat) {
      if (!isLongerRun && !word.tied && !previous.tied)
        propose("doubled", { start: previous.start, end: word.end }, [[previous.text, Tag.extra]]);
    } else if (
      SMALL_WORDS.includes(word.text) &&
      !word.tied &&
      next?.text !== word.text &&
      tags(word.start, Tag.extra) >= LEAST_ODDS
    ) {
      if (previous) propose("extra", { start: previous.start, end: word.end }, [[previous.text, Tag.extra]]);
      else if (next) propose("extra", { start: word.start, end: next.end }, [[next.text, Tag.extra]]);
    }

    if (tags(word.start, Tag.form) >= LEAST_ODDS) {
      const forms = otherFormsOf(lexicon, word.text.toLowerCase());
      propose(
        "form",
        word,
        forms.map((form) => [inCasing(casingOf(word.text), form.word), Tag.form]),
      );
    }

    // The word that is missing may belong before code or a number, and then only the word before can carry it.
    const following = word.end + 1;
    if (text[word.end] === " " && following < text.length) {
      const missing = likeliestMissing(tags, following);
      propose(
        "missing",
        next ?? word,
        missing.map(([small, tag]) => [next ? `${small} ${next.text}` : `${word.text} ${small}`, tag]),
        following,
      );
      const article = rightArticle(word, text.slice(following, following + 40), lexicon);
      if (article) propose("article", word, [[article]]);
    }
    return proposals;
  });
}

function likeliestMissing(tags: Tags, offset: number): Repair[] {
  const likely: [string, number][] = [];
  SMALL_WORDS.forEach((small, index) => {
    if (tags(offset, Tag.missing + index) >= LEAST_ODDS) likely.push([small, Tag.missing + index]);
  });
  return likely.sort((a, b) => tags(offset, b[1]) - tags(offset, a[1])).slice(0, MOST_MISSING_WORDS);
}

/** The other indefinite article, if a word is one and does not fit what follows. */
function rightArticle(
  { text, tied, opensSentence }: Word,
  following: string,
  lexicon: EnglishLexicon,
): string | undefined {
  const isArticle = /^an?$/.test(text) || (opensSentence && /^An?$/.test(text));
  if (!isArticle || tied || AFTER_A_NAME.test(following)) return undefined;
  const right = articleBefore(following, lexicon);
  return right && right !== text.toLowerCase() ? inCasing(casingOf(text), right) : undefined;
}
