import { workspace } from "vscode";
import manifest from "./manifest.json" with { type: "json" };

export const SECTION = "nlmspell";
const SERVER_KEYS = Object.keys(manifest.contributes.configuration.properties)
  .map((name) => name.slice(`${SECTION}.`.length))
  .filter((key) => key !== "enable");

export function isEnabled(): boolean {
  return workspace.getConfiguration(SECTION).get("enable", true);
}

/** In the workspace if the setting is made there, since that would override the user's. */
export async function setEnabled(isOn: boolean): Promise<void> {
  const settings = workspace.getConfiguration(SECTION);
  await settings.update("enable", isOn, settings.inspect("enable")?.workspaceValue === undefined);
}

/** Only what the user has set. VS Code's defaults would otherwise override their `nlmspell.toml`. */
export function chosenSettings(): Record<string, unknown> {
  const settings = workspace.getConfiguration(SECTION);
  const isChosen = (key: string): boolean => {
    const { globalValue, workspaceValue } = settings.inspect(key) ?? {};
    return (globalValue ?? workspaceValue ?? "") !== "";
  };
  return Object.fromEntries(SERVER_KEYS.filter(isChosen).map((key) => [key, settings.get(key)]));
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
