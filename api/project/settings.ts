// The one schema of settings, whether they come from a file, an editor or flags.
import { isAbsolute } from "node:path";
import * as v from "valibot";
import { RUNTIME_NAMES } from "../../models/runtime/choose-runtime.ts";
import { CHANNEL_NAMES, MODEL_NAMES } from "../engine/models.ts";

const MACHINE_SETTINGS = ["model", "runtime", "runModel", "screen", "cache", "severity"];

const strings = v.array(v.string());
export const SETTINGS = v.object({
  model: v.optional(
    v.pipe(
      v.string(),
      v.check(
        (model) => MODEL_NAMES.includes(model) || isAbsolute(model),
        `one of ${MODEL_NAMES.join(", ")}, or a folder's absolute path`,
      ),
    ),
  ),
  runtime: v.optional(v.picklist(RUNTIME_NAMES), "auto"),
  runModel: v.optional(v.picklist(["typing", "save", "request"]), "typing"),
  screen: v.optional(v.boolean(), true),
  cache: v.optional(v.boolean(), true),
  channel: v.optional(v.picklist(CHANNEL_NAMES), "learned"),
  severity: v.optional(v.picklist(["error", "warning", "information", "hint"]), "information"),
  dialect: v.optional(v.picklist(["any", "us", "uk", "ca", "au", "oxford"]), "any"),
  sensitivity: v.optional(v.picklist(["low", "normal", "high"]), "normal"),
  grammar: v.optional(v.boolean(), true),
  ignorePaths: v.optional(strings, []),
  bannedWords: v.optional(strings, []),
  latexMacros: v.optional(
    v.record(
      v.pipe(v.string(), v.regex(/^[a-zA-Z@]+$/, "a macro's name without the backslash")),
      v.pipe(v.string(), v.regex(/^[pkh]*$/, "a letter p, k or h for each argument")),
    ),
    {},
  ),
  latexEnvironments: v.optional(strings, []),
});

/** An unset model means the default one, if it can be had. */
export type Settings = v.InferOutput<typeof SETTINGS>;

export const DEFAULT_SETTINGS: Settings = v.parse(SETTINGS, {});

/** The valid ones among some values. Each of the others is named to `onProblem`. */
export function validSettings(values: unknown, onProblem: (message: string) => void): Partial<Settings> {
  const entries = Object.entries(typeof values === "object" ? (values ?? {}) : {}).filter(([key, value]) => {
    if (!Object.hasOwn(SETTINGS.entries, key)) {
      onProblem(`there is no setting "${key}"; there are ${Object.keys(SETTINGS.entries).join(", ")}`);
      return false;
    }
    // Editors send null for what is not set.
    if (value === null || value === undefined) return false;
    const issue = v.safeParse(SETTINGS.entries[key as keyof Settings], value).issues?.[0];
    if (issue) onProblem(`the setting "${key}" needs ${describe(issue)}, not ${issue.received}`);
    return !issue;
  });
  return Object.fromEntries(entries);
}

/** A later layer overrides an earlier one's values, and adds to its lists. */
export function layered(layers: readonly Partial<Settings>[]): Settings {
  return {
    ...Object.assign({}, DEFAULT_SETTINGS, ...layers),
    ignorePaths: layers.flatMap(({ ignorePaths = [] }) => ignorePaths),
    bannedWords: layers.flatMap(({ bannedWords = [] }) => bannedWords),
    latexMacros: Object.assign({}, ...layers.map(({ latexMacros }) => latexMacros)),
    latexEnvironments: layers.flatMap(({ latexEnvironments = [] }) => latexEnvironments),
  };
}

/** A project says what is an error. How the checker runs and looks on this machine is the user's affair. */
export function machineSettings(personal: Partial<Settings>): Partial<Settings> {
  return Object.fromEntries(Object.entries(personal).filter(([key]) => MACHINE_SETTINGS.includes(key)));
}

function describe({ kind, type, expected, message }: v.BaseIssue<unknown>): string {
  if (kind === "validation") return message;
  if (type === "picklist") return `one of ${expected?.replace(/[()"]/g, "").replaceAll(" |", ",")}`;
  return { array: "a list", record: "a table" }[type] ?? `a ${type}`;
}
