// Which entry of the ignore file, if any, stands for a finding. An entry knows it by its words and their neighbours.
import type { ProseDocument } from "../document/document.ts";
import type { Anchor, Finding } from "../finding.ts";
import { cached } from "../helpers/memo.ts";
import { anchorKey, type Preferences } from "../preferences.ts";
import { type Span, spansOf } from "../span.ts";

/** What a dismissal has as the words before it. */
export const ANYWHERE = "*";
const NEIGHBOURS = { words: 2, characters: 120 };
const WORD = /[\p{L}\p{N}]+(?:'\p{L}+)*/gu;
/** For each document, its entries whose words no longer stand in it. */
const displaced = new WeakMap<ProseDocument, Anchor[]>();

export function anchorAt(text: string, { start, end }: Span): Anchor {
  const before = wordsOf(text.slice(Math.max(0, start - NEIGHBOURS.characters), start)).slice(-NEIGHBOURS.words);
  const after = wordsOf(text.slice(end, end + NEIGHBOURS.characters)).slice(0, NEIGHBOURS.words);
  return { before: before.join(" "), word: text.slice(start, end), after: after.join(" ") };
}

/** The entry that stands for a word and its suggestion among any neighbours, in any case. */
export function dismissalOf(word: string, suggestion = ""): Anchor {
  return { before: ANYWHERE, word: word.toLowerCase(), after: suggestion.toLowerCase() };
}

/** Any suggestion counts, since their order changes with the sentence. */
export function isDismissed(
  { anchor, excerpt: { suggestions } }: Finding,
  { dismissed }: Pick<Preferences, "dismissed">,
): boolean {
  return (suggestions[0] ? suggestions : [""]).some((one) => dismissed?.has(anchorKey(dismissalOf(anchor.word, one))));
}

/**
 * An entry whose words have gone passes to a finding that has kept one side of them, so an edit to a neighbour revives
 * nothing, and yet a new typo beside an old one is not hidden.
 */
export function isIgnored(anchor: Anchor, document: ProseDocument): boolean {
  const [{ ignored, ignoredAnywhere }, key] = [document.preferences, anchorKey(anchor)];
  if (ignored.has(key) || ignoredAnywhere?.has(key)) return true;
  return ignored.size > 0 && displacedIn(document).some((one) => sharesSide(one, anchor));
}

/**
 * Whether any run could still use an entry, whatever its model and settings. `prose` is all the paragraphs of the source.
 * A place that has kept one side of the words needs the entry, unless it `isRecorded` by one of its own.
 */
export function isNeeded(
  entry: Anchor,
  source: string,
  prose: readonly string[],
  isRecorded: (key: string) => boolean,
): boolean {
  const needsIt = (place: Anchor): boolean =>
    anchorKey(place) === anchorKey(entry) || (sharesSide(entry, place) && !isRecorded(anchorKey(place)));
  return (
    standsIn(source, entry) || prose.some((text) => placesOf(entry, text).some((span) => needsIt(anchorAt(text, span))))
  );
}

/** For text that was not parsed, where markup or other parts of a name may stand between the words. */
export function standsIn(source: string, entry: Anchor): boolean {
  if (entry.before === ANYWHERE)
    return [source, source.replace(/\p{Lu}/gu, " $&")].some((text) => placesOf(entry, text.toLowerCase())[0]);
  const holds = (words: string, from: number, to: number): boolean =>
    words.split(/[ ']/).every((word) => source.slice(Math.max(0, from), to).toLowerCase().includes(word));
  return placesOf(entry, source).some(
    ({ start, end }) =>
      holds(entry.before, start - NEIGHBOURS.characters, start) && holds(entry.after, end, end + NEIGHBOURS.characters),
  );
}

export function entriesIn({ ignored }: Preferences): Anchor[] {
  return Array.from(ignored, (key) => JSON.parse(key)).map(([before, word, after]) => ({ before, word, after }));
}

function placesOf({ word }: Anchor, text: string): Span[] {
  return spansOf(new RegExp(`${word.replace(/\P{L}+/gu, "\\P{L}+")}(?!\\p{Ll})`, "gu"), text);
}

function sharesSide({ before, word, after }: Anchor, other: Anchor): boolean {
  return word === other.word && (before === other.before || after === other.after);
}

function displacedIn(document: ProseDocument): Anchor[] {
  return cached(displaced, document, () => {
    const texts = [...new Set(document.windows.map(({ placed }) => placed.paragraph))].map(({ text }) => wordsOf(text));
    const runsByLength = new Map<number, Set<string>>();
    const runsOf = (length: number): Set<string> =>
      new Set(texts.flatMap((words) => words.map((_, start) => words.slice(start, start + length).join(" "))));
    return entriesIn(document.preferences).filter(({ before, word, after }) => {
      const own = wordsOf(`${before} ${word} ${after}`);
      return !cached(runsByLength, own.length, () => runsOf(own.length)).has(own.join(" "));
    });
  });
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}
