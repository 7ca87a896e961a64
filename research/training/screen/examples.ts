import { readPlainText } from "../../../core/prose/formats/plain-text.ts";
import { type Window, windowsOf } from "../../../core/prose/windows.ts";
import { findWords } from "../../../core/prose/words.ts";
import { SMALL_WORDS, Tag } from "../../../core/screen/tags.ts";
import { applyReplacements, type Replacement } from "../../../core/span.ts";
import { embeddedChannel, embeddedConfusions, embeddedLexicon } from "../../../models/embedded/embedded.ts";
import { NO_TARGET } from "../../../models/runtime/tfjs-gradients.ts";
import { SCREEN_POSITIONS } from "../../../models/screen/encoder.ts";
import { createWordPieces, type WordPieceDescription } from "../../../models/screen/word-pieces.ts";
import { artificialNoise, type Corruptor, realisticNoise } from "../../evaluation/noise.ts";
import type { CountedPair } from "../../evaluation/pairs.ts";
import { pickWeighted, type Random } from "../../evaluation/random.ts";
import { confusionNoise, keyingNoise, spacingNoise } from "../../evaluation/typos.ts";
import * as words from "../../evaluation/word-errors.ts";

/** Each array has an item for each token. Only the first token of a word has a tag, or a word that was meant. */
export interface Example {
  readonly tokens: readonly number[];
  readonly shapes: readonly number[];
  readonly tags: readonly number[];
  readonly meant: readonly (string | undefined)[];
}

type Kinds = [{ readonly tag: number; readonly corrupt: Corruptor }, number][];
interface Label {
  readonly tag: number;
  readonly meant?: string;
}

/** Stands for a word that the network must guess, which teaches it the language faster than errors alone do. */
const MASK = "█";
const MASKED = { texts: 0.4, words: 0.06 };
/** Chat and comments often have no capitals. */
const LOWER_CASE_SHARE = 0.04;

/** Returns a function that draws fresh errors into a paragraph each time. `seen` are errors that people made. */
export function createExampleMaker(
  tokenizer: WordPieceDescription,
  seen: readonly CountedPair[] = [],
): (text: string, random: Random) => Example[] {
  const { sequencesOf } = createWordPieces(tokenizer);
  const writers = writersOf(seen);

  /** The noisy text, and a label for each offset in it whose tag is not `keep`. */
  function withErrors(window: Window, random: Random): { text: string; labels: Map<number, Label> } {
    const found = findWords(window);
    const { rate, kinds } = pickWeighted(writers, random);
    const maskRate = random() < MASKED.texts ? MASKED.words : 0;
    const errors: Replacement[] = [];
    const labels = new Map<number, Label>();
    for (let index = 0, shift = 0; index < found.length; index++) {
      const isMasked = random() < maskRate;
      if (!isMasked && random() >= rate) continue;
      const run = found.slice(index, index + (found[index + 1]?.followsWord ? 2 : 1));
      const texts = run.map(({ text }) => text);
      const { tag, corrupt } = pickWeighted(kinds, random);
      const noisy = isMasked ? { text: MASK, words: 1 } : corrupt(texts, random);
      if (!noisy || noisy.text === texts.slice(0, noisy.words).join(" ")) continue;
      const error = { start: run[0].start, end: run[noisy.words - 1].end, text: noisy.text };
      if (tag === Tag.missing && !isMasked && window.text[error.end] !== " ") continue;
      const at = error.start + shift;
      const meant = texts[0].toLowerCase();
      const [, second] = Array.from(noisy.text.matchAll(/\S+/g), ({ index }) => at + index);
      if (isMasked) labels.set(at, { tag: NO_TARGET, meant });
      else if (tag === Tag.missing)
        labels.set(at + noisy.text.length + 1, { tag: tag + SMALL_WORDS.indexOf(texts[1]) });
      else if (tag === Tag.extra) labels.set(second, { tag });
      else if (tag === Tag.swapped) labels.set(at, { tag }).set(second, { tag: NO_TARGET });
      else labels.set(at, { tag, meant }).set(second, { tag });
      errors.push(error);
      shift += error.text.length - (error.end - error.start);
      // Slips side by side could undo each other.
      index += noisy.words - (tag === Tag.misspelled || tag === Tag.form ? 1 : 0);
    }
    return { text: applyReplacements(window.text, errors), labels };
  }

  return (paragraph, random) =>
    readPlainText(random() < LOWER_CASE_SHARE ? paragraph.toLowerCase() : paragraph)
      .paragraphs.flatMap(windowsOf)
      .flatMap((window) => {
        const { text, labels } = withErrors(window, random);
        const locked = Array.from(text.matchAll(/`[^`]+`/g), ({ 0: code, index }) => ({
          start: index,
          end: index + code.length,
        }));
        return sequencesOf({ text, locked }).map(({ tokens, shapes, tokenAt }) => {
          const tags = tokens.map(() => NO_TARGET);
          const meant = tokens.map((): string | undefined => undefined);
          for (const [offset, index] of tokenAt) {
            tags[index] = labels.get(offset)?.tag ?? Tag.keep;
            meant[index] = labels.get(offset)?.meant;
            if (text[offset] === MASK) tokens[index] = tokenizer.model.vocab["[MASK]"];
          }
          return { tokens, shapes, tags, meant };
        });
      })
      .filter(({ tokens }) => tokens.length <= SCREEN_POSITIONS);
}

/** How many words each sort of writer is offered an error for, and of which kinds. About one offer in four is taken. */
function writersOf(seen: readonly CountedPair[]): [{ rate: number; kinds: Kinds }, number][] {
  const lexicon = embeddedLexicon();
  const ofKind = (kind: ReturnType<typeof words.errorKindOf>): CountedPair[] =>
    seen.filter((pair) => words.errorKindOf(pair, lexicon) === kind);
  const misspelled = (corrupt: Corruptor): Kinds[number][0] => ({ tag: Tag.misspelled, corrupt });
  const fluent: Kinds = [
    [misspelled(words.realWordNoise(lexicon, embeddedChannel())), 28],
    [misspelled(words.countedNoise(ofKind("real word"), lexicon)), 50],
    [misspelled(confusionNoise(embeddedConfusions())), 14],
    [misspelled(words.countedNoise(ofKind("non-word"), lexicon)), 6],
    [misspelled(keyingNoise), 10],
    [misspelled(artificialNoise), 0.6],
    [misspelled(spacingNoise), 0.8],
    [{ tag: Tag.form, corrupt: words.formNoise(lexicon) }, 22],
    [{ tag: Tag.form, corrupt: words.countedNoise(ofKind("form"), lexicon) }, 20],
    [{ tag: Tag.extra, corrupt: words.extraWordNoise() }, 4.5],
    [{ tag: Tag.extra, corrupt: words.doubledWordNoise }, 1],
    [{ tag: Tag.missing, corrupt: words.missingWordNoise }, 17],
    [{ tag: Tag.swapped, corrupt: words.swappedWordsNoise }, 3],
  ];
  const poorSpeller: Kinds = [
    ...fluent,
    [misspelled(realisticNoise(seen.filter((pair) => words.errorKindOf(pair, lexicon) !== "form"))), 70],
    [misspelled(artificialNoise), 35],
  ];
  return [
    [{ rate: 0.1, kinds: fluent }, 22],
    [{ rate: 0.27, kinds: fluent }, 40],
    [{ rate: 0.48, kinds: fluent }, 26],
    [{ rate: 0.2, kinds: poorSpeller }, 5],
    [{ rate: 0.5, kinds: poorSpeller }, 7],
  ];
}
