// Between LanguageTool's language codes and our settings.
import type { Settings } from "../../api/project/settings.ts";
import type { ProseDocument } from "../../core/document/document.ts";
import { ENGLISH, languageOf, matchLocale, nameOfLocale, parseLocale, withRegion } from "../../core/lexicon/locales.ts";

const DIALECTS = new Map<string, Settings["dialect"]>([
  ...Object.entries({ "en-US": "us", "en-GB": "uk", "en-CA": "ca", "en-AU": "au" } as const),
  ...["en-NZ", "en-ZA", "en-IE", "en-IN"].map((code) => [code, "uk"] as const),
]);

export function listLanguages({ locales }: Settings): object[] {
  const own = locales.flatMap((tag) => parseLocale(tag) ?? []).flatMap((locale) => [locale, withRegion(locale)]);
  const codes = new Set([ENGLISH, ...DIALECTS.keys(), ...own]);
  return [...codes].map((longCode) => ({ name: nameOfLocale(longCode), code: languageOf(longCode), longCode }));
}

/** A named language comes before the user's own. Their dialect comes before one that a client only prefers. */
export function settingsFor(asked: string, preferred: string[], { locales, dialect }: Settings): Partial<Settings> {
  const variant = preferred.map((code) => DIALECTS.get(code)).find(Boolean);
  if (asked === "auto") return { dialect: dialect === "any" && variant ? variant : dialect };
  const named = parseLocale(asked);
  if (!named) throw new Error('"language" must be "auto" or a code such as "en-US"; /v2/languages lists them');
  const others = locales.filter((one) => languageOf(one) !== languageOf(named));
  // Clients have no code for Oxford spelling.
  const own = dialect === "oxford" && named === "en-GB" ? undefined : DIALECTS.get(named);
  return { locales: [matchLocale(named, locales) ?? named, ...others], dialect: own ?? dialect };
}

/** Throws if most of the text is in a language that is not checked. */
export function detectLanguage(asked: string, preferred: string[], document: ProseDocument): object {
  const notice = document.notices.find(({ kind }) => kind === "other-language");
  const leads = [...document.analyses.values()].map((one) => one.foreign.length + one.otherScript - one.words.length);
  if (notice && leads.reduce((sum, lead) => sum + lead, 0) > 0)
    throw new Error(notice.message + (notice.locale ? "" : ' To check it, add its language to the setting "locales".'));
  const choice = document.choiceNear(0) ?? document.languages.listed[0];
  const locale = typeof choice === "string" ? choice : choice.locale;
  const codes = [asked, ...preferred].flatMap((code) => parseLocale(code) ?? []);
  const detected = codes.find((code) => languageOf(code) === languageOf(locale)) ?? locale;
  const named = (code: string): object => ({ name: nameOfLocale(code), code });
  return { ...named(parseLocale(asked) ?? detected), detectedLanguage: named(detected) };
}
