import type { Dictionary } from "../../core/corrector.ts";
import { HunspellLexicon } from "../../core/lexicon/hunspell/hunspell-lexicon.ts";
import { languageOf } from "../../core/lexicon/locales.ts";
import { embeddedLanguages, embeddedLexicon } from "../embedded/embedded.ts";
import { loadHunspell } from "./hunspell.ts";

export type LexiconOpener = (dictionary: Dictionary) => HunspellLexicon;

let opener: Promise<LexiconOpener> | undefined;

/** WebAssembly never gives memory back, so Hunspell and each dictionary are loaded once for the process. */
export function lexiconOpener(): Promise<LexiconOpener> {
  opener ??= loadHunspell().then((open): LexiconOpener => {
    const lexicons = new Map<string, HunspellLexicon>();
    return (dictionary) => {
      const { locale, path } = dictionary;
      const key = JSON.stringify(dictionary);
      const frequencies = (): Map<string, number> => embeddedLanguages().frequenciesIn(languageOf(locale));
      const lexicon = lexicons.get(key) ?? new HunspellLexicon(locale, open(path), frequencies(), embeddedLexicon());
      lexicons.set(key, lexicon);
      return lexicon;
    };
  });
  return opener;
}
