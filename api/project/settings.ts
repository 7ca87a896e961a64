// The one schema of settings, whether they come from a file, an editor or flags.
import { isAbsolute } from "node:path";
import * as v from "valibot";
import { KINDS, WHERE } from "../../core/finding.ts";
import { ENGLISH, parseLocale } from "../../core/lexicon/locales.ts";
import { FORMAT_NAMES, formatOfLanguage } from "../../core/prose/formats.ts";
import { RUNTIME_NAMES } from "../../models/runtime/choose-runtime.ts";
import { CHANNEL_NAMES, DEFAULT_MODEL, isFolder, MODEL_NAMES } from "../engine/model-choice.ts";
import { isValidPattern } from "./text-patterns.ts";

/** A project says what is an error, but the user decides how the checker runs and looks on their machine. */
export const MACHINE_SETTINGS = ["model", "runtime", "runModel", "screen", "cache", "severity"];

/** They start a download or load native code, so a project that the user does not trust has no say. */
export const RESTRICTED_SETTINGS = ["model", "runtime"];

/** The lists that a later layer replaces, and does not add to. */
export const ONE_VALUE = ["check", "locales"];

/** The settings that may differ from file to file, and so may stand in `[[overrides]]`. */
const DOCUMENT_SETTINGS = {
  locales: setting(
    v.pipe(v.array(valid(parseLocale, 'a language tag such as "de" or "pt-BR"')), v.nonEmpty("at least one language")),
    [ENGLISH],
    "The languages to check. Any but English needs a Hunspell dictionary.",
  ),
  dialect: choice(["any", "us", "uk", "ca", "au", "oxford"], "The English spelling to accept."),
  sensitivity: choice(
    ["normal", "low", "high"],
    "`low` needs six times the odds of an error, and `high` treats any text as a learner's.",
  ),
  grammar: setting(
    v.boolean(),
    true,
    "Flag doubled, missing, extra and swapped words, wrong forms, and wrong small words.",
  ),
  skipKinds: setting(v.array(v.picklist(KINDS)), [], "The kinds of finding that are not reported."),
  check: setting(v.array(v.picklist(WHERE)), [...WHERE], "The kinds of text to read, by default all."),
  severity: choice(["information", "hint", "warning", "error"], "The level of findings in editors, SARIF and GitHub."),
  bannedWords: list("Words or phrases to flag, each with any replacements after `->`."),
  ignorePatterns: setting(
    v.array(valid(isValidPattern, "a regular expression")),
    [],
    "Regular expressions for text in which nothing is flagged.",
  ),
  wordLists: list("The paths of further word lists."),
  latexMacros: setting(
    v.record(
      v.pipe(v.string(), v.regex(/^[a-zA-Z@]+$/, "a macro's name without the backslash")),
      v.pipe(v.string(), v.regex(/^[pkh]*$/, "a letter p, k or h for each argument")),
    ),
    {},
    "For a LaTeX macro, a letter for each argument: `p` for prose, `k` for a key, `h` for one that leaves no trace.",
  ),
  latexEnvironments: list("LaTeX environments that hold no prose."),
};

const OVERRIDE = v.strictObject({
  paths: v.pipe(v.array(v.string()), v.description("The files that it applies to, as patterns of .gitignore.")),
  ...v.partial(v.object(DOCUMENT_SETTINGS)).entries,
});

/** The flags, the public types, the JSON Schema, VS Code's settings and the manual's table are all made from this. */
export const SETTINGS = v.strictObject({
  ...DOCUMENT_SETTINGS,
  ignorePaths: list("The files to leave out, as patterns of .gitignore."),
  formats: setting(
    v.record(v.string(), valid(formatOfLanguage, `one of ${FORMAT_NAMES.join(", ")}`)),
    {},
    "For a pattern of .gitignore, the format of the files that it matches.",
  ),
  overrides: setting(v.array(OVERRIDE), [], "Other settings for some of the files."),
  dictionaryFolders: list("Further folders that hold Hunspell dictionaries."),
  model: setting(
    valid(
      (model) => !isFolder(model) || isAbsolute(model),
      `one of ${MODEL_NAMES.join(", ")}, or a folder's absolute path`,
    ),
    undefined,
    `The language model: ${MODEL_NAMES.join(", ")} or a folder. Unset, it is ${DEFAULT_MODEL} if that can be had.`,
  ),
  runtime: choice(RUNTIME_NAMES, "What runs a network."),
  screen: setting(v.boolean(), true, "Let a small network choose what the language model reads, and find slips."),
  cache: setting(v.boolean(), true, "Keep results on disk, and reuse them."),
  channel: choice(
    CHANNEL_NAMES,
    "The model of typing errors. `flat` charges the same for every edit, as the thesis does.",
  ),
  runModel: choice(["typing", "save", "request"], "When an editor runs the neural model."),
});

/** An unset model means the default one, if it can be had. */
export type Settings = v.InferOutput<typeof SETTINGS>;

/** The keys and list indexes that lead to a value. */
export type SettingPath = readonly unknown[];
export type OnFault = (message: string, path: SettingPath) => void;

export const DEFAULT_SETTINGS: Settings = v.parse(SETTINGS, {});

/** The valid ones among some values. Each of the others is named to `onProblem`. */
export function validSettings(values: unknown, onProblem: OnFault): Partial<Settings> {
  const entries = Object.entries(typeof values === "object" ? (values ?? {}) : {}).filter(([key, value]) => {
    if (!Object.hasOwn(SETTINGS.entries, key)) {
      onProblem(`there is no setting "${key}"; there are ${Object.keys(SETTINGS.entries).join(", ")}`, [key]);
      return false;
    }
    // Editors send null for what is not set.
    if (value === null || value === undefined) return false;
    const issue = v.safeParse(SETTINGS.entries[key as keyof Settings], value).issues?.[0];
    if (!issue) return true;
    const path = [key, ...(issue.path ?? []).map((step) => step.key)];
    onProblem(describe(issue, path), path);
    return false;
  });
  return Object.fromEntries(entries);
}

/** Those of some options whose keys are among `keys`, by default all that are settings. */
export function pickSettings(options: object, keys = Object.keys(SETTINGS.entries)): Partial<Settings> {
  return Object.fromEntries(Object.entries(options).filter(([key]) => keys.includes(key)));
}

function setting<S extends v.GenericSchema, D extends v.InferInput<S> | undefined>(
  schema: S,
  usual: D,
  description: string,
): v.OptionalSchema<S, D> {
  return v.optional(v.pipe(schema, v.description(description)) as unknown as S, usual);
}

/** The first is the default. */
function choice<const T extends readonly [string, ...string[]]>(
  options: T,
  description: string,
): v.OptionalSchema<v.PicklistSchema<T, undefined>, T[0]> {
  return setting(v.picklist(options), options[0], description);
}

function list(description: string): v.OptionalSchema<v.GenericSchema<string[]>, string[]> {
  return setting(v.array(v.string()), [] as string[], description);
}

function valid(test: (value: string) => unknown, needed: string): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.check((value) => Boolean(test(value)), needed),
  );
}

function describe({ kind, type, expected, received, message }: v.BaseIssue<unknown>, path: SettingPath): string {
  const isInOverride = path[0] === "overrides" && path.length > 2;
  if (isInOverride && type === "strict_object")
    return expected === "never"
      ? `an override cannot hold ${received}, but only ${Object.keys(OVERRIDE.entries).join(", ")}`
      : `an override needs ${expected}`;
  const choices = `one of ${expected?.replace(/[()"]/g, "").replaceAll(" |", ",")}`;
  const types = { picklist: choices, array: "a list", record: "a table", strict_object: "a table" };
  const needed = kind === "validation" ? message : (types[type as keyof typeof types] ?? `a ${type}`);
  return `the setting "${path[isInOverride ? 2 : 0]}" needs ${needed}, not ${received}`;
}
