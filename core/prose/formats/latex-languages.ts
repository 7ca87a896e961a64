// The languages that babel and polyglossia name in a document.
import { nameOfLocale } from "../../lexicon/locales.ts";

/** Most are known by their English name in lower case, and these are not. */
const OWN_NAMES = `ngerman:de austrian:de-AT naustrian:de-AT swissgerman:de-CH nswissgerman:de-CH francais:fr frenchb:fr
  portuges:pt-PT portuguese:pt-PT brazil:pt-BR brazilian:pt-BR magyar:hu norsk:nb nynorsk:nn slovene:sl
  american:en british:en usenglish:en ukenglish:en australian:en canadian:en newzealand:en`;
const MAIN_LANGUAGE =
  /^[^%\r\n]*?\\(?:documentclass\s*\[([^\]]*)\]|usepackage\s*\[([^\]]*)\]\s*\{babel\}|(?:set(?:main|default)language\s*(?:\[[^\]]*\])?|babelprovide\s*\[[^\]]*\bmain\b[^\]]*\])\s*\{(\w+)\})/gm;

let locales: Map<string, string> | undefined;

export function localeOfLatexName(name: string): string | undefined {
  if (!locales) {
    const letters = [..."abcdefghijklmnopqrstuvwxyz"];
    const codes = letters.flatMap((first) => letters.map((second) => first + second));
    const named = codes.map((code) => [nameOfLocale(code).toLowerCase(), Intl.getCanonicalLocales(code)[0]] as const);
    const own = OWN_NAMES.split(/\s+/).map((pair) => pair.split(":") as [string, string]);
    locales = new Map([...named.filter(([known]) => known.length > 2), ...own]);
  }
  return locales.get(name.trim().toLowerCase());
}

/** Of several, babel takes the one that is called `main`, or else the last. */
export function mainLocaleIn(preamble: string): string | undefined {
  if (!/babel|polyglossia|set(?:main|default)language/.test(preamble)) return undefined;
  const options = Array.from(preamble.matchAll(MAIN_LANGUAGE), (match) => match.slice(1).join("").split(",")).flat();
  const main = options.flatMap((option) => /main\s*=(.*)/.exec(option)?.[1] ?? []);
  return [...options, ...main].flatMap((name) => localeOfLatexName(name) ?? []).at(-1);
}
