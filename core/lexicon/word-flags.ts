/** The dictionaries that list a word. One with none is only attested in a corpus, as most names are. */
export const WordFlag = { american: 1, british: 2, technical: 4, alsoLowerCase: 8 } as const;
