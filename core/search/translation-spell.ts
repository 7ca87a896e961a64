import { alignedText, editDistance, editsBetween } from "../channel/edit-distance.ts";
import { bareDetection, type Corrector, UNSCORED } from "../corrector.ts";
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
          return changes.map(({ start, end, text: right, first }) => {
            const [edits, score] = [editDistance(request.text.slice(start, end), right), gain / changes.length];
            return bareDetection(request.text, first, end, [{ ...UNSCORED, text: right, edits, score }]);
          });
        },
      );
      return { detections };
    },
  };
}

interface Change extends Replacement {
  readonly first: Word;
}

/** What the output has in the place of each word, or of each run of words whose spaces it changed. */
function changedWords(input: string, output: string, offset: number, words: readonly Word[]): Change[] {
  const edits = editsBetween(input, output);
  const runs: Word[][] = [];
  for (const word of words) {
    const at = word.start - offset;
    if (runs.length > 0 && word.followsWord && edits.some(({ from, to }) => from < at && to >= at))
      runs[runs.length - 1].push(word);
    else runs.push([word]);
  }
  return runs.flatMap((run) => {
    const [{ start }, { end }] = [run[0], run[run.length - 1]];
    const span = { start: start - offset, end: end - offset };
    const text = alignedText(output, edits, span);
    return text.toLowerCase() === input.slice(span.start, span.end).toLowerCase()
      ? []
      : { start, end, text, first: run[0] };
  });
}
