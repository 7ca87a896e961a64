// From the locales of the settings to the languages that a document is read in.

import { createAnalyzer } from "../../core/document/analysis.ts";
import { createHunspellAnalyzer } from "../../core/document/hunspell-analysis.ts";
import type { Language, Languages } from "../../core/document/window-languages.ts";
import { cached } from "../../core/helpers/memo.ts";
import type { Lexicon } from "../../core/lexicon/lexicon.ts";
import { ENGLISH, languageOf } from "../../core/lexicon/locales.ts";
import type { Preferences } from "../../core/preferences.ts";
import { mayAskForLocale } from "../../core/prose/directives.ts";
import { embeddedLanguages, embeddedLexicon } from "../../models/embedded/embedded.ts";
import { findDictionary } from "../../models/hunspell/find-dictionary.ts";
import { lexiconOpener } from "../../models/hunspell/open-lexicon.ts";
import { describeMissing } from "../../models/hunspell/packages.ts";

/** Each remembers the words that it has seen, so it is kept as long as its lexicon. */
const opened = new WeakMap<Lexicon, Language>();

export function englishOnly(): Languages {
  const [lexicon, guesser] = [embeddedLexicon(), embeddedLanguages()];
  const english = cached(opened, lexicon, () => ({
    locale: ENGLISH,
    lexicon,
    analyze: createAnalyzer(lexicon, guesser),
  }));
  return {
    listed: [english],
    english,
    guesser,
    open(locale) {
      if (languageOf(locale) !== ENGLISH) throw new Error(describeMissing(locale));
      return english;
    },
  };
}

/** Hunspell is loaded only if the settings or the source may need it. */
export async function languagesFor(preferences: Preferences, source = ""): Promise<Languages> {
  const { locales, dictionaryFolders } = preferences;
  const base = englishOnly();
  if (locales.every((locale) => languageOf(locale) === ENGLISH) && !mayAskForLocale(source)) return base;
  const openLexicon = await lexiconOpener();

  function find(locale: string): Language | undefined {
    if (languageOf(locale) === ENGLISH) return base.english;
    const dictionary = findDictionary(locale, dictionaryFolders);
    if (!dictionary) return undefined;
    const lexicon = openLexicon(dictionary);
    return cached(opened, lexicon, () => ({
      locale,
      lexicon,
      dictionary,
      analyze: createHunspellAnalyzer(locale, lexicon, base.guesser),
    }));
  }
  // The project has reported a listed language whose dictionary is missing.
  const listed = [...new Set(locales.flatMap((locale) => find(locale) ?? []))];
  return { ...base, listed, open: (locale) => find(locale) ?? base.open(locale) };
}
