// The names of natural languages. A locale is a BCP 47 tag such as "de" or "pt-BR".

export const ENGLISH = "en";

/** Their common words are spelled otherwise than in the rest of their language. English has a setting for that. */
const OWN_ORTHOGRAPHY = /^(?:de-(?:CH|LI)|pt-|\w+-[A-Z][a-z]{3})/;

let names: Intl.DisplayNames | undefined;

/** Tags also come with an underscore, as dictionaries and gettext write them. Nothing is returned for what is no tag. */
export function parseLocale(tag: string): string | undefined {
  if (!/^[a-z]{2,3}(?:[-_]\w+)*$/i.test(tag)) return undefined;
  try {
    // Norwegian alone means Bokmål, which is what its dictionaries are called.
    return Intl.getCanonicalLocales(tag.replaceAll("_", "-").replace(/^no\b/i, "nb"))[0];
  } catch {
    return undefined;
  }
}

export function languageOf(locale: string): string {
  return locale.split("-")[0];
}

/** With the region in which most of its writers live, unless it names another. */
export function withRegion(locale: string): string {
  return locale.includes("-") ? locale : `${locale}-${new Intl.Locale(locale).maximize().region}`;
}

/** The one of some locales that serves for another: that of its region, or else the first of the same spelling. */
export function matchLocale(wanted: string, locales: readonly string[]): string | undefined {
  const same = locales.filter((one) => languageOf(one) === languageOf(wanted));
  const spellsAlike = (one: string): boolean =>
    languageOf(wanted) === wanted || ![one, wanted].some((tag) => OWN_ORTHOGRAPHY.test(tag));
  return same.find((one) => withRegion(one) === withRegion(wanted)) ?? same.find(spellsAlike);
}

export function nameOfLocale(locale: string): string {
  names ??= new Intl.DisplayNames(ENGLISH, { type: "language" });
  return names.of(locale) ?? locale;
}

/** The locale, if a tag is that of a language that has a name. */
export function namedLocale(tag: string): string | undefined {
  const locale = parseLocale(tag);
  return locale && nameOfLocale(languageOf(locale)) !== languageOf(locale) ? locale : undefined;
}
