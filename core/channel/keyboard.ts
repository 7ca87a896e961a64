import type { PlainEditCosts } from "./weighted-edits.ts";

const ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

/** The letters around each on a QWERTY keyboard, whose rows each sit half a key to the right of the one above. */
export const NEIGHBOURING_KEYS: ReadonlyMap<string, string> = new Map(
  ROWS.flatMap((keys, row) =>
    Array.from(keys, (key, column): [string, string] => {
      const around = [keys[column - 1], keys[column + 1], ROWS[row - 1]?.slice(column, column + 2)];
      return [key, [...around, ROWS[row + 1]?.slice(Math.max(0, column - 1), column + 1)].join("")];
    }),
  ),
);

/** Any edit at all is possible at this cost: the uniform floor. */
const ANY_EDIT = 8;

/** Keys that were missed. Each cost is that of one particular edit, given that a word of ordinary length has a typo. */
export const KEYBOARD_SLIPS: PlainEditCosts = {
  transposition: 4.2,
  deletion(letter) {
    if (letter === "'") return 2;
    return letter === " " ? 4.5 : 3.8;
  },
  insertion(letter, before, after) {
    if (letter === " ") return 6;
    if (letter === before) return 5.2;
    return touch(letter, before) || touch(letter, after) ? 6.6 : ANY_EDIT;
  },
  replacement(from, to) {
    if (from === " " || to === " ") return Number.POSITIVE_INFINITY;
    if (from > "z" && from.normalize("NFD")[0] === to) return 2;
    return touch(from, to) ? 6 : ANY_EDIT;
  },
};

function touch(a: string, b: string): boolean {
  return NEIGHBOURING_KEYS.get(a)?.includes(b) ?? false;
}
