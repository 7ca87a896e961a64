import { editDistance, editsBetween } from "../channel/edit-distance.ts";
import type { Corrector, Detection } from "../corrector.ts";
import type { EnglishLexicon } from "../lexicon/english/english-lexicon.ts";
import { sentencesOf } from "../prose/windows.ts";
import { findWords, type Word } from "../prose/words.ts";
import { contains, type Replacement } from "../span.ts";
import type { Translator } from "../translator.ts";
import { translate } from "./translate.ts";

/** The corrector of §5.2: it rewrites each sentence, and its detections are the words in which output and input differ. */
export function createTranslationSpell(translator: Translator, lexicon: EnglishLexicon): Corrector {
  return {
    async correct(request) {
      const words = findWords(request);
      const spans = sentencesOf(request.text, translator.longest).filter((span) =>
        words.some((word) => contains(span, word)),
      );
      const sentences = spans.map(({ start, end }) => request.text.slice(start, end));
      const detections = (sentences.length > 0 ? translate(translator, sentences) : []).flatMap(
        ({ text, gain }, index) => {
          const own = words.filter((word) => contains(spans[index], word));
          // A network that fails to copy a rare word makes one up.
          const changes = changedWords(sentences[index], text, spans[index].start, own).filter((change) =>
            change.text.split(" ").every((word) => /^[\p{L}']+$/u.test(word) && lexicon.statusOf(word) === "known"),
          );
          return changes.map((change) => detectionOf(request.text, change, gain / changes.length));
        },
      );
      return { detections, tokens: { pass: 0, search: 0 } };
    },
  };
}

interface Change extends Replacement {
  readonly first: Word;
}

/** What the output has in the place of each word, or of each run of words whose spaces it changed. */
function changedWords(input: string, output: string, offset: number, words: readonly Word[]): Change[] {
  const edits = editsBetween(input, output).map((edit) => ({
    ...edit,
    from: offset + edit.from,
    to: offset + edit.to,
  }));
  const inOutput = (place: number, last: (typeof edits)[number] | undefined): number =>
    last ? last.targetTo + place - last.to : place - offset;
  const runs: Word[][] = [];
  for (const word of words) {
    if (runs.length > 0 && word.followsWord && edits.some(({ from, to }) => from < word.start && to >= word.start))
      runs[runs.length - 1].push(word);
    else runs.push([word]);
  }
  return runs.flatMap((run) => {
    const [{ start }, { end }] = [run[0], run[run.length - 1]];
    const from = inOutput(
      start,
      edits.findLast((edit) => edit.to <= start && edit.from < start),
    );
    const text = output
      .slice(
        from,
        inOutput(
          end,
          edits.findLast((edit) => edit.to <= end),
        ),
      )
      .trim();
    return text.toLowerCase() === input.slice(start - offset, end - offset).toLowerCase()
      ? []
      : { start, end, text, first: run[0] };
  });
}

function detectionOf(
  window: string,
  { start, end, text, first: { tied, opensSentence } }: Change,
  score: number,
): Detection {
  const typed = window.slice(start, end);
  const gains = { wordGain: score, followingGain: 0, furtherGain: 0, ngramGain: 0 };
  return {
    start,
    end,
    typed,
    tied,
    opensSentence,
    logProbability: 0,
    rivalScore: 0,
    alternatives: [{ text, score, channelCost: 0, edits: editDistance(typed, text), confusion: 0, ...gains }],
  };
}
