import { type ConfigurationScope, ConfigurationTarget, type TextDocument, workspace } from "vscode";
import manifest from "./manifest.json" with { type: "json" };

export const SECTION = "nlmspell";
export const SETTING_KEYS = Object.keys(manifest.contributes.configuration.properties).map((name) =>
  name.slice(`${SECTION}.`.length),
);
/** Where a setting can be made, from the place that wins to the one that yields. */
const LEVELS = [
  ["workspaceFolderLanguageValue", ConfigurationTarget.WorkspaceFolder, true],
  ["workspaceLanguageValue", ConfigurationTarget.Workspace, true],
  ["globalLanguageValue", ConfigurationTarget.Global, true],
  ["workspaceFolderValue", ConfigurationTarget.WorkspaceFolder, false],
  ["workspaceValue", ConfigurationTarget.Workspace, false],
  ["globalValue", ConfigurationTarget.Global, false],
] as const;

export function isEnabled(scope?: ConfigurationScope): boolean {
  return workspace.getConfiguration(SECTION, scope).get("enable", true);
}

/** Changes the setting where it is made for this scope, since a change anywhere else would be overridden. */
export async function toggleEnabled(scope?: TextDocument): Promise<void> {
  const [, target, isForLanguage] = levelOf("enable", scope) ?? LEVELS[LEVELS.length - 1];
  // In a window with one folder, the folder's settings are the workspace's.
  const place = target === ConfigurationTarget.WorkspaceFolder && !workspace.workspaceFile ? undefined : target;
  const [settings, wasEnabled] = [workspace.getConfiguration(SECTION, scope), isEnabled(scope)];
  // A language keeps a value of its own only where it needs one, or it would no longer follow the others.
  if (isForLanguage) await settings.update("enable", undefined, place, true);
  if (isEnabled(scope) === wasEnabled) await settings.update("enable", !wasEnabled, place, isForLanguage);
}

/** Only what the user has set. VS Code's defaults would otherwise override their own `nlmspell.toml`. */
export function chosenSettings(scope?: ConfigurationScope): Record<string, unknown> {
  const settings = workspace.getConfiguration(SECTION, scope);
  const chosen = SETTING_KEYS.filter((key) => levelOf(key, scope) && settings.get(key) !== "");
  return Object.fromEntries(chosen.map((key) => [key, settings.get(key)]));
}

/** The user's proxy, as the server expects it. A workspace has no say in where we connect. */
export function proxyVariables(): Record<string, string> {
  const own = <T>(key: string): T | undefined => workspace.getConfiguration("http").inspect<T>(key)?.globalValue;
  const [proxy, exceptions] = [own<string>("proxy"), own<string[]>("noProxy")];
  return {
    ...(proxy ? { http_proxy: proxy, https_proxy: proxy } : {}),
    ...(exceptions?.length ? { no_proxy: exceptions.join(",") } : {}),
    // Every file is still held to its pinned checksum.
    ...(own("proxyStrictSSL") === false ? { NODE_TLS_REJECT_UNAUTHORIZED: "0" } : {}),
  };
}

function levelOf(key: string, scope: ConfigurationScope | undefined): (typeof LEVELS)[number] | undefined {
  const values = workspace.getConfiguration(SECTION, scope).inspect(key);
  return LEVELS.find(([name]) => values?.[name] !== undefined);
}
