// Where Hunspell dictionaries are kept. None ships with the package, since many are under the GPL.

import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { globSync } from "tinyglobby";
import type { Dictionary } from "../../core/corrector.ts";
import { cached } from "../../core/helpers/memo.ts";
import { languageOf, withRegion } from "../../core/lexicon/locales.ts";
import { checksumOf } from "../storage/checksum.ts";

const checksums = new Map<string, string>();

/** The first in the given folders or, failing that, in those of the system and of LibreOffice. */
export function findDictionary(locale: string, folders: readonly string[]): Dictionary | undefined {
  const firstIn = (some: readonly string[]): string | undefined =>
    some.reduce((found: string | undefined, folder) => found ?? pathIn(folder, locale), undefined);
  const path = firstIn([...folders, ...systemFolders()]) ?? firstIn(libreOfficeFolders());
  if (!path) return undefined;
  const files = [`${path}.aff`, `${path}.dic`];
  const state = files.map((file) => statSync(file)).map(({ size, mtimeMs }) => `${path} ${size} ${mtimeMs}`);
  // An install gives the same files a new time, which must not empty the cache of results.
  const checksum = cached(checksums, state.join(), () => files.map((file) => checksumOf(file)?.slice(0, 16)).join(""));
  return { locale, path, checksum };
}

/** `DICPATH` is Hunspell's own variable. */
export function systemFolders(): string[] {
  const shared = [join(homedir(), ".local/share"), "/usr/local/share", "/usr/share", "/opt/homebrew/share"];
  return [
    ...(process.env.DICPATH?.split(delimiter).filter(Boolean) ?? []),
    ...shared.flatMap((folder) => ["hunspell", "myspell", "myspell/dicts"].map((name) => join(folder, name))),
    join(homedir(), "Library/Spelling"),
    "/Library/Spelling",
  ];
}

/** Each dictionary is an extension, which came with the program or was added by the user. */
function libreOfficeFolders(): string[] {
  const { ProgramFiles, APPDATA, XDG_CONFIG_HOME = join(homedir(), ".config") } = process.env;
  const [bundled, added] = ["extensions/dict-*", "*/user/uno_packages/cache/uno_packages/*/*"];
  const places = [
    ...["/usr/lib", "/usr/lib64", "/opt"].map((folder) => [folder, `libreoffice*/share/${bundled}`]),
    ["/Applications/LibreOffice.app/Contents/Resources", bundled],
    [ProgramFiles, `LibreOffice/share/${bundled}`],
    [XDG_CONFIG_HOME, `libreoffice/${added}`],
    [join(homedir(), "Library/Application Support"), `LibreOffice/${added}`],
    [APPDATA, `LibreOffice/${added}`],
  ];
  const options = { absolute: true, onlyDirectories: true, expandDirectories: false };
  return places.flatMap(([cwd, pattern]) => (cwd ? globSync([`${pattern}`, `${pattern}/*`], { ...options, cwd }) : []));
}

/** A pair of files such as `de_DE.aff` and `de_DE.dic`, or a package such as `dictionary-de`. */
function pathIn(folder: string, locale: string): string | undefined {
  const offered = namesIn(folder).flatMap((name) => {
    const [, stem, ofPackage] = /^(?:(.+)\.dic|dictionary-(.+))$/.exec(name) ?? [];
    const tag = (stem ?? ofPackage)?.toLowerCase().replaceAll("_", "-");
    return tag ? { tag, path: stem ? join(folder, stem) : join(folder, name, "index") } : [];
  });
  if (offered.length === 0) return undefined;
  const [wanted, language] = [locale.toLowerCase(), languageOf(locale)];
  const main = withRegion(language).toLowerCase();
  // Another region spells otherwise, so it will do only where none is asked for.
  const tags = wanted === main || wanted === language ? [wanted, language, main] : [wanted];
  const variants = wanted === language ? [main, wanted] : [wanted];
  const matches = [
    ...tags.flatMap((tag) => offered.filter((one) => one.tag === tag)),
    ...variants.flatMap((tag) => offered.filter((one) => one.tag.startsWith(`${tag}-`))),
  ];
  return matches.find(({ path }) => isFile(`${path}.aff`) && isFile(`${path}.dic`))?.path;
}

/** A link in a cloned project must not lead us to a file of another kind. */
function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile() && extname(realpathSync(path)) === extname(path);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
