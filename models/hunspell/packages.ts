// The packages that hold Hunspell dictionaries. Only names that exist are advised, since anyone could claim another.
import { existsSync } from "node:fs";
import { languageOf, nameOfLocale, withRegion } from "../../core/lexicon/locales.ts";

/** Each is `hunspell-TAG` in Debian 12, unless its name follows. */
const DEBIAN = `af an ar be bg bn bo br bs ca cs da de:hunspell-de-de de-at de-ch dz el eo:myspell-eo es et:myspell-et eu
  fa:myspell-fa fo:myspell-fo fr ga:myspell-ga gd gl gu he hi hr hu hy:myspell-hy id is it kk ko lt lv ml mn
  nb:hunspell-no ne nl nn:hunspell-no oc pl pt:hunspell-pt-br pt-pt ro ru si sk sl sq:myspell-sq sr sv sw te tr uk uz vi`;
/** Each is `dictionary-TAG`, from github.com/wooorm/dictionaries. */
const NPM = `bg br ca cs cy da de de-at de-ch el eo es es-ar es-mx et eu fa fo fr fy ga gd gl he hr hu hy is it ka ko
  la lb lt lv mk mn nb ne nl nn pl pt pt-pt ro ru sk sl sr sv sv-fi tk tr uk vi`;

export function describeMissing(locale: string): string {
  const language = languageOf(locale);
  const tag = withRegion(locale) === withRegion(language) ? language : locale.toLowerCase();
  const packageIn = (table: string, prefix: string): string | undefined => {
    const entry = table.split(/\s+/).find((one) => one.split(":")[0] === tag);
    return entry && (entry.split(":")[1] ?? prefix + entry);
  };
  const [debian, npm] = [
    existsSync("/etc/debian_version") && packageIn(DEBIAN, "hunspell-"),
    packageIn(NPM, "dictionary-"),
  ];
  const commands = [debian && `"sudo apt install ${debian}"`, npm && `"npm install --save-dev ${npm}"`].filter(Boolean);
  const install = commands.length > 0 ? `install one with ${commands.join(" or ")}` : "install one";
  return `no Hunspell dictionary for ${nameOfLocale(locale)} (${locale}) was found; ${install}, or name its folder in the setting "dictionaryFolders"`;
}
