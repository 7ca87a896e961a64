// The names of natural languages. A locale is a BCP 47 tag such as "de" or "pt-BR".

export const ENGLISH = "en";

let names: Intl.DisplayNames | undefined;

/** Tags also come with an underscore, as dictionaries and gettext write them. Nothing is returned for what is no tag. */
export function parseLocale(tag: string): string | undefined {
  if (!/^[a-z]{2,3}(?:[-_]\w+)*$/i.test(tag)) return undefined;
  try {
    return Intl.getCanonicalLocales(tag.replaceAll("_", "-"))[0];
  } catch {
    return undefined;
  }
}

export function languageOf(locale: string): string {
  return locale.split("-")[0];
}

/** The one of some locales that serves for another: itself, or else the first of the same language. */
export function matchLocale(wanted: string, locales: readonly string[]): string | undefined {
  return locales.includes(wanted) ? wanted : locales.find((one) => languageOf(one) === languageOf(wanted));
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
