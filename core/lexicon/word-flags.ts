/** The dictionaries that list a word. One with none is only attested in the n-gram model's text. */
export const WordFlag = { american: 1, british: 2, technical: 4 } as const;
