// The one schema of settings, whether they come from a file, an editor or flags.
import { isAbsolute } from "node:path";
import * as v from "valibot";
import { WHERE } from "../../core/finding.ts";
import { ENGLISH, parseLocale } from "../../core/lexicon/locales.ts";
import { FORMATS, formatOfLanguage } from "../../core/prose/formats.ts";
import { RUNTIME_NAMES } from "../../models/runtime/choose-runtime.ts";
import { CHANNEL_NAMES, MODEL_NAMES } from "../engine/models.ts";
import { isValidPattern } from "./text-patterns.ts";

/** A project says what is an error, but the user decides how the checker runs and looks on their machine. */
export const MACHINE_SETTINGS = ["model", "runtime", "runModel", "screen", "cache", "severity"];

/** They start a download or load native code, so a project that the user does not trust has no say. */
export const RESTRICTED_SETTINGS = ["model", "runtime"];

/** The lists that a later layer replaces, and does not add to. */
export const ONE_VALUE = ["check", "locales"];

const strings = v.array(v.string());

/** The settings that may differ from file to file, and so may stand in `[[overrides]]`. */
const DOCUMENT_SETTINGS = {
  locales: described(
    v.pipe(
      v.array(
        v.pipe(
          v.string(),
          v.check((tag) => parseLocale(tag) !== undefined, 'a language tag such as "de" or "pt-BR"'),
        ),
      ),
      v.nonEmpty("at least one language"),
    ),
    "The languages to check. Any but English needs a Hunspell dictionary.",
  ),
  dialect: described(v.picklist(["any", "us", "uk", "ca", "au", "oxford"]), "The spelling to accept."),
  sensitivity: described(v.picklist(["low", "normal", "high"]), "How readily a word is doubted."),
  grammar: described(v.boolean(), "Whether to flag a doubled, missing or extra word, a wrong form, and a or an."),
  check: described(v.array(v.picklist(WHERE)), "The kinds of text to read."),
  severity: described(
    v.picklist(["error", "warning", "information", "hint"]),
    "The level of diagnostics, SARIF results and GitHub annotations.",
  ),
  bannedWords: described(strings, 'Words or phrases to flag, each with any replacements after "->".'),
  ignorePatterns: described(
    v.array(v.pipe(v.string(), v.check(isValidPattern, "a regular expression"))),
    "Regular expressions for text in which nothing is flagged.",
  ),
  wordLists: described(strings, "The paths of further word lists, which may be .dic files."),
  latexMacros: described(
    v.record(
      v.pipe(v.string(), v.regex(/^[a-zA-Z@]+$/, "a macro's name without the backslash")),
      v.pipe(v.string(), v.regex(/^[pkh]*$/, "a letter p, k or h for each argument")),
    ),
    "For each LaTeX macro of your own, a letter that says how to read each argument.",
  ),
  latexEnvironments: described(strings, "LaTeX environments that hold no prose."),
};

const OVERRIDE = v.strictObject({
  paths: described(strings, "The files to which these settings apply, as patterns of .gitignore."),
  ...v.partial(v.object(DOCUMENT_SETTINGS)).entries,
});

export const SETTINGS = v.strictObject({
  model: v.optional(
    described(
      v.pipe(
        v.string(),
        v.check(
          (model) => MODEL_NAMES.includes(model) || isAbsolute(model),
          `one of ${MODEL_NAMES.join(", ")}, or a folder's absolute path`,
        ),
      ),
      `The language model: ${MODEL_NAMES.join(", ")} or, in your own settings, a folder's absolute path. The default is smollm2-135m, a 271 MB download; ngram is built in.`,
    ),
  ),
  runtime: v.optional(described(v.picklist(RUNTIME_NAMES), "What runs a network."), "auto"),
  runModel: v.optional(
    described(
      v.picklist(["typing", "save", "request"]),
      "When an editor runs the neural model: while you type, on open and save, or only for a command.",
    ),
    "typing",
  ),
  screen: v.optional(described(v.boolean(), "Whether a small tagger chooses where the large model reads."), true),
  cache: v.optional(described(v.boolean(), "Whether results are kept on disk."), true),
  channel: v.optional(described(v.picklist(CHANNEL_NAMES), "The model of typing errors."), "learned"),
  severity: v.optional(DOCUMENT_SETTINGS.severity, "information"),
  locales: v.optional(DOCUMENT_SETTINGS.locales, [ENGLISH]),
  dictionaryFolders: v.optional(described(strings, "Further folders that hold Hunspell dictionaries."), []),
  dialect: v.optional(DOCUMENT_SETTINGS.dialect, "any"),
  sensitivity: v.optional(DOCUMENT_SETTINGS.sensitivity, "normal"),
  grammar: v.optional(DOCUMENT_SETTINGS.grammar, true),
  check: v.optional(DOCUMENT_SETTINGS.check, [...WHERE]),
  ignorePaths: v.optional(described(strings, "The files to leave out, as patterns of .gitignore."), []),
  ignorePatterns: v.optional(DOCUMENT_SETTINGS.ignorePatterns, []),
  bannedWords: v.optional(DOCUMENT_SETTINGS.bannedWords, []),
  wordLists: v.optional(DOCUMENT_SETTINGS.wordLists, []),
  formats: v.optional(
    described(
      v.record(
        v.string(),
        v.pipe(
          v.string(),
          v.check(
            (id) => formatOfLanguage(id) !== undefined,
            `one of ${FORMATS.map(({ languageIds }) => languageIds[0]).join(", ")}`,
          ),
        ),
      ),
      "For each pattern of .gitignore, the format of the files that it matches.",
    ),
    {},
  ),
  latexMacros: v.optional(DOCUMENT_SETTINGS.latexMacros, {}),
  latexEnvironments: v.optional(DOCUMENT_SETTINGS.latexEnvironments, []),
  overrides: v.optional(described(v.array(OVERRIDE), "Other settings for some of the files."), []),
});

/** An unset model means the default one, if it can be had. */
export type Settings = v.InferOutput<typeof SETTINGS>;

/** The keys and list indexes that lead to a value. */
export type SettingPath = readonly unknown[];

export const DEFAULT_SETTINGS: Settings = v.parse(SETTINGS, {});

/** The valid ones among some values. Each of the others is named to `onProblem`. */
export function validSettings(
  values: unknown,
  onProblem: (message: string, path: SettingPath) => void,
): Partial<Settings> {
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

/** A later layer overrides an earlier one's values, and adds to its lists and tables. */
export function layered(layers: readonly Partial<Settings>[]): Settings {
  const settings: Record<string, unknown> = { ...DEFAULT_SETTINGS };
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer))) {
    const earlier = settings[key];
    if (ONE_VALUE.includes(key)) settings[key] = value ?? earlier;
    else if (Array.isArray(earlier)) settings[key] = earlier.concat(value ?? []);
    else settings[key] = typeof value === "object" ? { ...(earlier as object), ...value } : (value ?? earlier);
  }
  return settings as Settings;
}

export function pickSettings(settings: Partial<Settings>, isPicked: (key: string) => boolean): Partial<Settings> {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => isPicked(key)));
}

/** The description goes into the JSON Schema. */
function described<S extends v.GenericSchema>(
  schema: S,
  description: string,
): v.SchemaWithPipe<readonly [S, v.DescriptionAction<v.InferOutput<S>, string>]> {
  return v.pipe(schema, v.description(description));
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
