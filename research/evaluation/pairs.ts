export interface TypoPair {
  readonly wrong: string;
  readonly right: string;
}

export interface CountedPair extends TypoPair {
  readonly count: number;
}

export interface ParallelLines {
  readonly corrupt: readonly string[];
  readonly correct: readonly string[];
}

/** Reads `wrong<TAB>right` lines, and passes over empty ones and further columns. `name` is for the error message. */
export function parsePairs(text: string, name: string): TypoPair[] {
  return linesOf(text).flatMap((line, index) => {
    if (line.trim() === "") return [];
    const [wrong, right] = line.split("\t").map(unquoted);
    if (!wrong || !right)
      throw new Error(`${name}:${index + 1}: expected a word as written, a tab and the word as meant`);
    return { wrong, right };
  });
}

/** Spreadsheets may put quotes around a field. A quote on its own is a token like any other. */
function unquoted(field: string): string {
  return (/^"((?:[^"]|"")+)"$/.exec(field.trim())?.[1].replaceAll('""', '"') ?? field).trim();
}

/** A final line break ends the last line and begins no other. */
export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n|[\r\n]/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}
