/** The words that writers drop or add by accident. The screen has a tag for each, so their order is part of its weights. */
export const SMALL_WORDS = `the a an to of in is be that it for and are with on as by we you not have has will can this
  at from or if so do was been there than up I`.split(/\s+/);

/** What the screen can say of a word. A new tag goes at the end, so that the screens which users have trained keep theirs. */
const TAGS = [
  "keep",
  "misspelled",
  "extra",
  "form",
  // The tag `missing + i` says that `SMALL_WORDS[i]` should stand before it.
  ...SMALL_WORDS.map(() => "missing" as const),
  // It should stand after the next word.
  "swapped",
  // The gap before it should be a hyphen, a space, or nothing.
  "hyphen",
  "noHyphen",
  "join",
  "split",
  "capital",
  "lowerCase",
  // It should end in 's, in s', or have no apostrophe.
  "possessive",
  "pluralPossessive",
  "noApostrophe",
  // It is the wrong preposition or determiner.
  "smallWord",
] as const;

export type TagName = (typeof TAGS)[number];
export const Tag = Object.fromEntries(TAGS.map((name) => [name, TAGS.indexOf(name)])) as Record<TagName, number>;
export const TAG_COUNT = TAGS.length;
