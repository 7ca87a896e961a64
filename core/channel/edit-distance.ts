import type { Span } from "../span.ts";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** An insertion, deletion, replacement or transposition that turns `source[from..to)` into `target[targetFrom..targetTo)`. */
export interface Edit {
  readonly from: number;
  readonly to: number;
  readonly targetFrom: number;
  readonly targetTo: number;
}

const SPACE = 32;
/** The distances between the beginnings of the last two strings that were compared. */
let table = new Uint32Array(1024);

/** Damerau-Levenshtein distance without repeated edits of a letter. Past `limit`, it returns some greater number. */
export function editDistance(source: string, target: string, limit: number = Number.POSITIVE_INFINITY): number {
  const width = target.length + 1;
  if ((source.length + 1) * width > table.length) table = new Uint32Array((source.length + 1) * width);
  for (let column = 0; column < width; column++) table[column] = column;
  for (let row = 1; row <= source.length; row++) {
    const letter = source.charCodeAt(row - 1);
    let least = row;
    table[row * width] = row;
    for (let column = 1, cell = row * width + 1; column < width; column++, cell++) {
      const other = target.charCodeAt(column - 1);
      let cost = Math.min(table[cell - width], table[cell - 1]) + 1;
      if (letter === other) cost = Math.min(cost, table[cell - width - 1]);
      else if (isReplaceable(letter, other)) cost = Math.min(cost, table[cell - width - 1] + 1);
      if (isTransposed(source, target, row, column)) cost = Math.min(cost, table[cell - 2 * width - 2] + 1);
      table[cell] = cost;
      least = Math.min(least, cost);
    }
    if (least > limit) return least;
  }
  return table[source.length * width + target.length];
}

/** A shortest list of edits, from left to right. */
export function editsBetween(source: string, target: string): Edit[] {
  const width = target.length + 1;
  editDistance(source, target);
  const edits: Edit[] = [];
  for (let row = source.length, column = target.length; row > 0 || column > 0; ) {
    const leadsHere = (rows: number, columns: number, cost: number): boolean =>
      row >= rows &&
      column >= columns &&
      table[(row - rows) * width + column - columns] + cost === table[row * width + column];
    let step = [1, 1];
    if (source[row - 1] !== target[column - 1] || !leadsHere(1, 1, 0)) {
      if (isTransposed(source, target, row, column) && leadsHere(2, 2, 1)) step = [2, 2];
      else if (isReplaceable(source.charCodeAt(row - 1), target.charCodeAt(column - 1)) && leadsHere(1, 1, 1))
        step = [1, 1];
      else step = leadsHere(1, 0, 1) ? [1, 0] : [0, 1];
      edits.push({ from: row - step[0], to: row, targetFrom: column - step[1], targetTo: column });
    }
    row -= step[0];
    column -= step[1];
  }
  return edits.reverse();
}

/** As in the thesis, a space is only ever inserted or deleted: a split or a merge. */
function isReplaceable(a: number, b: number): boolean {
  return a !== SPACE && b !== SPACE;
}

function isTransposed(source: string, target: string, row: number, column: number): boolean {
  return (
    row > 1 &&
    column > 1 &&
    source.charCodeAt(row - 1) === target.charCodeAt(column - 2) &&
    source.charCodeAt(row - 2) === target.charCodeAt(column - 1) &&
    isReplaceable(source.charCodeAt(row - 1), source.charCodeAt(row - 2))
  );
}

/** Every string that one edit makes of a word, some of them twice. */
export function singleEdits(word: string, alphabet: readonly string[] = LETTERS): string[] {
  const forms: string[] = [];
  for (let at = 0; at <= word.length; at++) {
    const [before, rest] = [word.slice(0, at), word.slice(at)];
    forms.push(before + rest.slice(1), before + rest.charAt(1) + rest.charAt(0) + rest.slice(2));
    for (const letter of alphabet) forms.push(before + letter + rest, before + letter + rest.slice(1));
  }
  return forms.filter((form) => form !== word && form !== "");
}

/** What the target of some edits has in the place of a span of their source. Letters inserted at its edge count as its own. */
export function alignedText(target: string, edits: readonly Edit[], { start, end }: Span): string {
  const shift = (last: Edit | undefined): number => (last ? last.targetTo - last.to : 0);
  const from = start + shift(edits.findLast(({ from, to }) => to <= start && from < start));
  return target.slice(from, end + shift(edits.findLast(({ to }) => to <= end))).trim();
}
