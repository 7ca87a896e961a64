// Where cspell's settings lie, and the part of them that we read.
// cspell's own loader is not used: it runs JavaScript, fetches URLs and reads any path.
import { basename, extname, join } from "node:path";
import { type ParseError, parse as parseJsonc, printParseErrorCode } from "jsonc-parser";
import * as v from "valibot";
import { parse as parseYamlText, YAMLParseError } from "yaml";
import { inShape, type ProjectFiles, parseToml, SyntaxProblem, valueAt } from "../project-files.ts";

const ENDINGS = ["json", "jsonc", "yaml", "yml", "toml", "mjs", "cjs", "js", "mts", "ts", "cts"];
const NAMES = [
  ...[".cspell.json", "cspell.json", ".cSpell.json", "cSpell.json", ".cspell.jsonc", "cspell.jsonc"],
  ...ENDINGS.flatMap((ending) => [`cspell.config.${ending}`, `.cspell.config.${ending}`]),
  ...[".cspell.yaml", ".cspell.yml", "cspell.yaml", "cspell.yml"],
];

/** The names that are looked for in a folder and in two folders within it. */
const PLACES = {
  ".": ["package.json", ...NAMES],
  ".vscode": ["cspell.json", "cSpell.json", ".cspell.json", "settings.json"],
  ".config": NAMES,
};

/** Other programs' files, each with the text that shows that it may hold settings for cspell. */
const SHARED_FILES: Record<string, string | undefined> = {
  "package.json": '"cspell"',
  "settings.json": '"cSpell.',
};

/** YAML reads an entry such as `null` or `1e3` as another type. */
const TEXTS = v.nullish(v.array(v.pipe(v.unknown(), v.transform(String))), []);
const GLOBS = oneOrMore(v.union([v.string(), v.object({ glob: v.string(), root: v.optional(v.string()) })]));
const WORDS = { words: TEXTS, userWords: TEXTS, ignoreWords: TEXTS, flagWords: TEXTS };
const DICTIONARY = v.object({ ...WORDS, name: v.optional(v.string(), ""), path: v.optional(v.string()) });
const SECTION = v.object({
  ...WORDS,
  enabled: v.nullish(v.boolean(), true),
  dictionaries: TEXTS,
  dictionaryDefinitions: v.nullish(v.array(DICTIONARY), []),
  ignoreRegExpList: TEXTS,
  patterns: v.nullish(v.array(v.object({ name: v.string(), pattern: oneOrMore(v.string()) })), []),
});
const WITH_LANGUAGES = v.object({
  ...SECTION.entries,
  languageSettings: v.nullish(v.array(v.object({ ...SECTION.entries, languageId: oneOrMore(v.string()) })), []),
});
const CONFIG = v.object({
  ...WITH_LANGUAGES.entries,
  import: oneOrMore(v.string()),
  globRoot: v.nullish(v.string(), "."),
  ignorePaths: GLOBS,
  overrides: v.nullish(v.array(v.object({ ...WITH_LANGUAGES.entries, filename: GLOBS })), []),
});

export type CspellConfig = v.InferOutput<typeof CONFIG>;
export type CspellSection = v.InferOutput<typeof SECTION>;
export type CspellWords = Pick<CspellSection, keyof typeof WORDS>;

export function isCspellName(name: string): boolean {
  return NAMES.includes(name);
}

/** The files in a folder that may hold settings for cspell. */
export function cspellFilesIn(files: ProjectFiles, folder: string): string[] {
  return Object.entries(PLACES)
    .filter(([place]) => files.exists(join(folder, place)))
    .flatMap(([place, names]) => names.map((name) => join(folder, place, name)))
    .filter((file) => {
      const sign = SHARED_FILES[basename(file)];
      return sign ? files.mentions(file, sign) : files.exists(file);
    });
}

/** Returns nothing for a file of another program that has no section for cspell. */
export function parseCspell(text: string, path: string): CspellConfig | undefined {
  const config = sectionIn(text, path);
  return config === undefined ? undefined : inShape(CONFIG, config);
}

function sectionIn(text: string, path: string): unknown {
  if (basename(path) === "package.json") {
    const section = valueAt(parseJson(text), "cspell");
    return typeof section === "object" ? section : undefined;
  }
  if (/\.vscode[\\/]settings\.json$/.test(path)) return fromVscode(parseJson(text) ?? {});
  const parse = { ".yaml": parseYaml, ".yml": parseYaml, ".toml": parseToml }[extname(path)] ?? parseJson;
  return parse(text) ?? {};
}

function fromVscode(settings: object): object {
  const own = Object.fromEntries(
    Object.entries(settings).flatMap(([key, value]) => (/^cSpell\./.test(key) ? [[key.slice(7), value]] : [])),
  );
  const custom = Object.values(own.customDictionaries ?? {}).filter((one) => typeof one === "object");
  return { ...own, dictionaryDefinitions: [own.dictionaryDefinitions ?? [], custom].flat() };
}

function parseJson(text: string): object | undefined {
  const errors: ParseError[] = [];
  const json = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length === 0) return json;
  const line = text.slice(0, errors[0].offset).split("\n").length;
  throw new SyntaxProblem(text, line, `is not JSON: ${printParseErrorCode(errors[0].error)}`);
}

function parseYaml(text: string): unknown {
  try {
    return parseYamlText(text, { logLevel: "error", merge: true });
  } catch (error) {
    if (!(error instanceof YAMLParseError)) throw error;
    throw new SyntaxProblem(text, error.linePos?.[0].line ?? 1, error.message.replace(/ at line .*/s, ""));
  }
}

function oneOrMore<T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> {
  const asList = v.transform((value: unknown) => [value].flat());
  return v.nullish(v.pipe(v.unknown(), asList, v.array(item)), []);
}
