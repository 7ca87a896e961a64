import type { Dictionary } from "../../core/corrector.ts";
import { cached } from "../../core/helpers/memo.ts";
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
    return (dictionary) =>
      cached(lexicons, JSON.stringify(dictionary), () => {
        const { locale, path } = dictionary;
        const frequencies = embeddedLanguages().frequenciesIn(languageOf(locale));
        return new HunspellLexicon(locale, open(path), frequencies, embeddedLexicon());
      });
  });
  return opener;
}
