// Clean paragraphs become sentences with errors and their tags.
import { readPlainText } from "../../../core/prose/formats/plain-text.ts";
import { type Window, windowsOf } from "../../../core/prose/windows.ts";
import { findWords } from "../../../core/prose/words.ts";
import { SMALL_WORDS, Tag } from "../../../core/screen/tags.ts";
import { applyReplacements, type Replacement } from "../../../core/span.ts";
import { embeddedChannel, embeddedConfusions, embeddedLexicon } from "../../../models/embedded/embedded.ts";
import { NO_TARGET } from "../../../models/runtime/tfjs-gradients.ts";
import { SCREEN_POSITIONS } from "../../../models/screen/encoder.ts";
import { createSentenceEncoder, type WordPieceDescription } from "../../../models/screen/word-pieces.ts";
import { artificialNoise, type Corruptor } from "../../evaluation/noise.ts";
import { pick, pickWeighted, type Random } from "../../evaluation/random.ts";
import { confusionNoise, slip, spacingSlip } from "../../evaluation/slips.ts";
import { doubledWordNoise, extraWordNoise, formNoise, realWordNoise } from "../../evaluation/word-slips.ts";

export interface TaggedSentence {
  readonly tokens: readonly number[];
  /** For each token. Only the first token of a word has a tag. */
  readonly tags: readonly number[];
}

/** The shares of words that are offered an error. About two offers in five are taken. */
const OFFER_RATES = [0.1, 0.22, 0.34];

/** Returns a function that draws fresh errors into a paragraph each time. */
export function createExampleMaker(
  tokenizer: WordPieceDescription,
): (text: string, random: Random) => TaggedSentence[] {
  const lexicon = embeddedLexicon();
  const encode = createSentenceEncoder(tokenizer);
  const kinds: [{ tag: number; corrupt?: Corruptor }, number][] = [
    [{ tag: Tag.misspelled, corrupt: realWordNoise(lexicon, embeddedChannel()) }, 34],
    [{ tag: Tag.misspelled, corrupt: confusionNoise(embeddedConfusions()) }, 18],
    [{ tag: Tag.misspelled, corrupt: slip }, 8],
    [{ tag: Tag.misspelled, corrupt: artificialNoise }, 1],
    [{ tag: Tag.misspelled, corrupt: spacingSlip }, 1],
    [{ tag: Tag.form, corrupt: formNoise(lexicon) }, 16],
    [{ tag: Tag.extra, corrupt: extraWordNoise(lexicon) }, 6],
    [{ tag: Tag.extra, corrupt: doubledWordNoise }, 1.5],
    [{ tag: Tag.missing }, 16],
  ];

  /** The noisy text, and the tag for each offset in it that is not `keep`. */
  function withErrors(window: Window, random: Random): { text: string; tags: Map<number, number> } {
    const words = findWords(window);
    const rate = pick(OFFER_RATES, random);
    const errors: Replacement[] = [];
    const tags = new Map<number, number>();
    for (let index = 0, shift = 0; index < words.length; index++) {
      if (random() >= rate) continue;
      const { start, end, text, opensSentence } = words[index];
      const { tag, corrupt } = pickWeighted(kinds, random);
      const run = words.slice(index, index + (words[index + 1]?.followsWord ? 2 : 1));
      const noisy = corrupt?.(
        run.map((word) => word.text),
        random,
      );
      const canDrop =
        SMALL_WORDS.includes(text) && !opensSentence && window.text[start - 1] + window.text[end] === "  ";
      if (noisy && noisy.text !== text) {
        errors.push({ start, end: run[noisy.words - 1].end, text: noisy.text });
        for (const part of noisy.text.matchAll(/\S+/g))
          if (tag !== Tag.extra || part.index > 0) tags.set(start + shift + part.index, tag);
      } else if (tag === Tag.missing && canDrop) {
        errors.push({ start, end: end + 1, text: "" });
        tags.set(start + shift, Tag.missing + SMALL_WORDS.indexOf(text));
      } else continue;
      const error = errors[errors.length - 1];
      shift += error.text.length - (error.end - error.start);
      // Errors side by side could undo each other.
      index += noisy?.words ?? 1;
    }
    return { text: applyReplacements(window.text, errors), tags };
  }

  return (paragraph, random) =>
    readPlainText(paragraph)
      .paragraphs.flatMap(windowsOf)
      .flatMap((window) => {
        const { text, tags } = withErrors(window, random);
        const locked = Array.from(text.matchAll(/`[^`]+`/g), ({ 0: code, index }) => ({
          start: index,
          end: index + code.length,
        }));
        return encode({ text, locked }).map(({ tokens, tokenAt }) => {
          const own = tokens.map(() => NO_TARGET);
          for (const [offset, index] of tokenAt) own[index] = tags.get(offset) ?? Tag.keep;
          return { tokens, tags: own };
        });
      })
      .filter(({ tokens }) => tokens.length <= SCREEN_POSITIONS);
}
