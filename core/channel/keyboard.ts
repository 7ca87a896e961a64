// Keys that were missed. Each cost is that of one particular edit, given that a word of ordinary length has a typo.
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
const ASCII = 128;
/** The same by the codes of two letters, since the channel asks some hundred times for each candidate. */
const TOUCHING = new Uint8Array(ASCII ** 2);
for (const [key, around] of NEIGHBOURING_KEYS)
  for (const other of around) TOUCHING[key.charCodeAt(0) * ASCII + other.charCodeAt(0)] = 1;

/** Any edit at all is possible at this cost: the uniform floor. */
const ANY_EDIT = 8;
export const TRANSPOSITION_COST = 4.2;

export function deletionCost(letter: string): number {
  if (letter === "'") return 2;
  return letter === " " ? 4.5 : 3.8;
}

export function insertionCost(letter: string, before: string, after: string): number {
  if (letter === " ") return 6;
  if (letter === before) return 5.2;
  return touch(letter, before) || touch(letter, after) ? 6.6 : ANY_EDIT;
}

export function replacementCost(from: string, to: string): number {
  if (from === to) return 0;
  if (from === " " || to === " ") return Number.POSITIVE_INFINITY;
  if (from > "z" && from.normalize("NFD")[0] === to) return 2;
  return touch(from, to) ? 6 : ANY_EDIT;
}

function touch(a: string, b: string): boolean {
  const [first, second] = [a.charCodeAt(0), b.charCodeAt(0)];
  return (first | second) < ASCII && TOUCHING[first * ASCII + second] === 1;
}
