import { cached } from "../../../core/helpers/memo.ts";
import { readPlainText } from "../../../core/prose/formats/plain-text.ts";
import { type Window, windowsOf } from "../../../core/prose/windows.ts";
import { findWords, type Word } from "../../../core/prose/words.ts";
import { SMALL_WORDS, Tag, type TagName } from "../../../core/screen/tags.ts";
import { applyReplacements } from "../../../core/span.ts";
import { embeddedChannel, embeddedConfusions, embeddedLexicon } from "../../../models/embedded/embedded.ts";
import type { TokenizerDescription } from "../../../models/network/subwords.ts";
import { SCREEN_POSITIONS } from "../../../models/screen/encoder.ts";
import { createWordPieces } from "../../../models/screen/word-pieces.ts";
import { artificialNoise, type Corruptor, realisticNoise } from "../../evaluation/noise.ts";
import type { CountedPair } from "../../evaluation/pairs.ts";
import {
  createProofreadingErrors,
  type Label,
  type LabelledError,
  withoutClashes,
} from "../../evaluation/proofreading-errors.ts";
import { pickWeighted, type Random } from "../../evaluation/random.ts";
import { confusionNoise, keyingNoise, soundAlikeNoise, spacingNoise } from "../../evaluation/typos.ts";
import * as words from "../../evaluation/word-errors.ts";
import { NO_TARGET } from "../gradients.ts";

/** Each array has an item for each token. Only the first token of a word has a tag, or a word that was meant. */
export interface Example {
  readonly tokens: readonly number[];
  readonly shapes: readonly number[];
  readonly tags: readonly number[];
  readonly meant: readonly (string | undefined)[];
}

type Kinds = [{ readonly tag: number; readonly corrupt: Corruptor }, number][];
interface Writer {
  /** How many words are offered an error of `kinds`. About one offer in four is taken. */
  readonly rate: number;
  readonly kinds: Kinds;
  /** A factor for the chances of the errors that proofreaders mark. */
  readonly carelessness: number;
}

/** Stands for a word that the network must guess, which teaches it the language faster than errors alone do. */
const MASK = "█";
const MASKED = { texts: 0.25, words: 0.06 };
/** Chat and comments often have no capitals. */
const LOWER_CASE_SHARE = 0.04;

/** Returns a function that draws fresh errors into a paragraph each time. `seen` are errors that people made. */
export function createExampleMaker(
  tokenizer: TokenizerDescription,
  seen: readonly CountedPair[] = [],
): (text: string, random: Random) => Example[] {
  const { sequencesOf } = createWordPieces(tokenizer);
  const writers = writersOf(seen);
  const proofreadingErrors = createProofreadingErrors(embeddedLexicon());

  /** The noisy text, and a label for each offset in it whose tag is not `keep`. */
  function withErrors(window: Window, random: Random): { text: string; labels: Map<number, Label> } {
    const writer = pickWeighted(writers, random);
    const hasCapitals = /\p{Lu}/u.test(window.text);
    const carelessness = (tag: TagName): number => (tag === "lowerCase" && !hasCapitals ? 0 : writer.carelessness);
    const drawn = [...proofreadingErrors(window, carelessness, random), ...wordErrors(window, writer, random)];
    const [errors, labels] = [[] as LabelledError[], new Map<number, Label>()];
    let shift = 0;
    for (const error of withoutClashes(drawn)) {
      if (labels.has(error.start + shift)) continue;
      for (const label of error.labels) labels.set(error.start + shift + label.at, label);
      errors.push(error);
      shift += error.text.length - (error.end - error.start);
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

function wordErrors(window: Window, { rate, kinds }: Writer, random: Random): LabelledError[] {
  const found = findWords(window);
  const maskRate = random() < MASKED.texts ? MASKED.words : 0;
  return found.flatMap((word, index) => {
    const { start, end } = word;
    if (random() < maskRate)
      return { start, end, text: MASK, labels: [{ at: 0, tag: NO_TARGET, meant: word.text.toLowerCase() }] };
    if (random() >= rate) return [];
    const run = found.slice(index, index + (found[index + 1]?.followsWord ? 2 : 1));
    const { tag, corrupt } = pickWeighted(kinds, random);
    const noisy = corrupt(
      run.map(({ text }) => text),
      random,
    );
    const meant = run.slice(0, noisy?.words);
    const error = noisy && { start, end: meant[meant.length - 1].end, text: noisy.text };
    if (!error || error.text === window.text.slice(start, error.end)) return [];
    if (tag === Tag.missing && window.text[error.end] !== " ") return [];
    return { ...error, labels: labelsOf(tag, error.text, meant) };
  });
}

function labelsOf(tag: number, typed: string, meant: readonly Word[]): Label[] {
  const second = typed.indexOf(" ") + 1;
  const first = { at: 0, tag, meant: meant[0].text.toLowerCase() };
  if (tag === Tag.missing) return [{ at: typed.length + 1, tag: tag + SMALL_WORDS.indexOf(meant[1].text) }];
  if (tag === Tag.extra) return [{ at: second, tag }];
  if (tag === Tag.swapped)
    return [
      { at: 0, tag },
      { at: second, tag: NO_TARGET },
    ];
  const parts = typed.split(" ");
  const isRespaced = parts.join("") === meant.map(({ text }) => text).join("") && parts.length !== meant.length;
  // Where only real words are left, the error is one of a compound.
  if (isRespaced && parts.every((part) => part.length > 1 && embeddedLexicon().statusOf(part) === "known"))
    return [second > 0 ? { at: second, tag: Tag.join } : { at: 0, tag: Tag.split }];
  return second > 0 ? [first, { at: second, tag }] : [first];
}

function writersOf(seen: readonly CountedPair[]): [Writer, number][] {
  const lexicon = embeddedLexicon();
  const byKind = new Map<ReturnType<typeof words.errorKindOf>, CountedPair[]>();
  for (const pair of seen) cached(byKind, words.errorKindOf(pair, lexicon), () => []).push(pair);
  const ofKind = (kind: ReturnType<typeof words.errorKindOf>): CountedPair[] => byKind.get(kind) ?? [];
  const misspelled = (corrupt: Corruptor): Kinds[number][0] => ({ tag: Tag.misspelled, corrupt });
  const fluent: Kinds = [
    [misspelled(words.realWordNoise(lexicon, embeddedChannel())), 28],
    [misspelled(words.countedNoise(ofKind("real word"), lexicon)), 50],
    [misspelled(confusionNoise(embeddedConfusions())), 14],
    [misspelled(words.countedNoise(ofKind("non-word"), lexicon)), 6],
    [misspelled(keyingNoise), 12],
    [misspelled(soundAlikeNoise), 2],
    [misspelled(artificialNoise), 0.6],
    [misspelled(spacingNoise), 0.8],
    [{ tag: Tag.form, corrupt: words.formNoise(lexicon) }, 22],
    [{ tag: Tag.form, corrupt: words.countedNoise(ofKind("form"), lexicon) }, 18],
    [{ tag: Tag.extra, corrupt: words.extraWordNoise() }, 3.5],
    [{ tag: Tag.extra, corrupt: words.needlessWordNoise() }, 6],
    [{ tag: Tag.extra, corrupt: words.doubledWordNoise }, 1],
    [{ tag: Tag.missing, corrupt: words.missingWordNoise }, 14],
    [{ tag: Tag.missing, corrupt: words.droppedArticleNoise }, 12],
    [{ tag: Tag.swapped, corrupt: words.swappedWordsNoise }, 3],
  ];
  const anyMisspelling = misspelled(
    realisticNoise([...ofKind("non-word"), ...ofKind("real word"), ...ofKind(undefined)]),
  );
  const learner: Kinds = [
    ...fluent.filter(([{ tag }]) => tag !== Tag.misspelled),
    ...fluent,
    [anyMisspelling, 8],
    [misspelled(soundAlikeNoise), 12],
  ];
  const poorSpeller: Kinds = [
    ...fluent,
    [anyMisspelling, 50],
    [misspelled(soundAlikeNoise), 40],
    [misspelled(artificialNoise), 35],
  ];
  return [
    [{ rate: 0.08, kinds: fluent, carelessness: 0.6 }, 26],
    [{ rate: 0.25, kinds: fluent, carelessness: 1 }, 34],
    [{ rate: 0.45, kinds: fluent, carelessness: 1 }, 14],
    [{ rate: 0.35, kinds: learner, carelessness: 2 }, 14],
    [{ rate: 0.2, kinds: poorSpeller, carelessness: 1 }, 5],
    [{ rate: 0.5, kinds: poorSpeller, carelessness: 0.4 }, 7],
  ];
}
