// Which entry of the ignore file, if any, stands for a finding. An entry knows it by its words and their neighbours.
import type { ProseDocument } from "../document/document.ts";
import type { Anchor } from "../finding.ts";
import { cached } from "../helpers/memo.ts";
import { anchorKey } from "../rules.ts";
import type { Span } from "../span.ts";

const NEIGHBOURS = { words: 2, characters: 120 };
const WORD = /[\p{L}\p{N}]+(?:'\p{L}+)*/gu;
/** For each document, its entries whose words no longer stand in it. */
const displaced = new WeakMap<ProseDocument, Anchor[]>();

export function anchorAt(text: string, { start, end }: Span): Anchor {
  const before = wordsOf(text.slice(Math.max(0, start - NEIGHBOURS.characters), start)).slice(-NEIGHBOURS.words);
  const after = wordsOf(text.slice(end, end + NEIGHBOURS.characters)).slice(0, NEIGHBOURS.words);
  return { before: before.join(" "), word: text.slice(start, end), after: after.join(" ") };
}

/**
 * Returns the entry's `anchorKey`. One whose words have gone passes to a finding that has kept one side of them, so an
 * edit to a neighbour revives nothing, and yet a new typo beside an old one is not hidden.
 */
export function ignoringEntry(anchor: Anchor, document: ProseDocument): string | undefined {
  const [{ ignored, ignoredAnywhere }, key] = [document.rules, anchorKey(anchor)];
  if (ignored.has(key) || ignoredAnywhere?.has(key)) return key;
  const entry = (ignored.size > 0 ? displacedIn(document) : []).find(
    ({ before, word, after }) => word === anchor.word && (before === anchor.before || after === anchor.after),
  );
  return entry && anchorKey(entry);
}

export function displacedIn(document: ProseDocument): Anchor[] {
  return cached(displaced, document, () => {
    const texts = [...new Set(document.windows.map(({ placed }) => placed.paragraph))].map(({ text }) => wordsOf(text));
    const runsByLength = new Map<number, Set<string>>();
    return [...document.rules.ignored].flatMap((key) => {
      const [before, word, after] = JSON.parse(key);
      const own = wordsOf(`${before} ${word} ${after}`);
      const runs = cached(
        runsByLength,
        own.length,
        () =>
          new Set(texts.flatMap((words) => words.map((_, start) => words.slice(start, start + own.length).join(" ")))),
      );
      return runs.has(own.join(" ")) ? [] : { before, word, after };
    });
  });
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}
