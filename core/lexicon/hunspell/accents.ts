const LIGATURES: Record<string, string> = { ß: "ss", œ: "oe", æ: "ae" };

/** A lower-case word as it is typed on a keyboard that lacks its language's own letters. */
export function withoutAccents(word: string): string {
  return word
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßœæ]/g, (letter) => LIGATURES[letter])
    .normalize();
}
