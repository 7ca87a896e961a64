import { CHANNEL_NAMES, MODEL_NAMES, type ModelChoice } from "./models.ts";

const SEVERITIES = ["error", "warning", "information", "hint"] as const;
const ALLOWED: Record<keyof Settings, readonly string[]> = {
  model: MODEL_NAMES,
  channel: CHANNEL_NAMES,
  severity: SEVERITIES,
};

export interface Settings {
  /** Unset means the default model. */
  readonly model?: string;
  readonly channel: ModelChoice["channel"];
  readonly severity: (typeof SEVERITIES)[number];
}

export const DEFAULT_SETTINGS: Settings = { channel: "learned", severity: "information" };

/** Lays an editor's values over `base`. What is not valid is left out, and named among the problems. */
export function mergeSettings(base: Settings, values: unknown): { settings: Settings; problems: string[] } {
  const settings = { ...base };
  const problems: string[] = [];
  for (const [key, value] of Object.entries(typeof values === "object" ? (values ?? {}) : {})) {
    const allowed = Object.hasOwn(ALLOWED, key) ? ALLOWED[key as keyof Settings] : undefined;
    if (!allowed) problems.push(`There is no setting "${key}".`);
    else if (allowed.includes(value)) Object.assign(settings, { [key]: value });
    else if (value !== null)
      problems.push(`The setting "${key}" must be one of ${allowed.join(", ")}, not ${JSON.stringify(value)}.`);
  }
  return { settings, problems };
}
