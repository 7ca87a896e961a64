/** The words that writers drop or add by accident. The screen has a tag for each, so their order is part of its weights. */
export const SMALL_WORDS = `the a an to of in is be that it for and are with on as by we you not have has will can this
  at from or if so do was been there than up I`.split(/\s+/);

/**
 * What the screen can say of a word. The tag `missing + i` says that `SMALL_WORDS[i]` should stand before it, and
 * `swapped` that it should stand after the next word.
 */
export const Tag = { keep: 0, misspelled: 1, extra: 2, form: 3, missing: 4, swapped: 4 + SMALL_WORDS.length } as const;
export const TAG_COUNT = Tag.swapped + 1;
