import type { Connection, InitializeParams } from "vscode-languageserver";
import { DidChangeConfigurationNotification } from "vscode-languageserver";
import { mergeSettings, type Settings } from "../workspace/settings.ts";

const SECTION = "nlmspell";

/**
 * Follows the editor's settings, and calls `apply` with the first and with each change.
 * The section `nlmspell` overrides `initializationOptions`, which override the flags.
 */
export function followSettings(
  connection: Connection,
  { capabilities, initializationOptions }: InitializeParams,
  flags: Settings,
  apply: (settings: Settings, problems: readonly string[]) => void,
): void {
  const initial = mergeSettings(flags, initializationOptions);
  async function update(pushed: unknown): Promise<void> {
    const canAsk = capabilities.workspace?.configuration;
    const section = canAsk ? await connection.workspace.getConfiguration(SECTION).catch(() => pushed) : pushed;
    const { settings, problems } = mergeSettings(initial.settings, section ?? pushed);
    apply(settings, [...initial.problems, ...problems]);
  }

  connection.onDidChangeConfiguration(({ settings }) => void update(settings?.[SECTION]));
  connection.onInitialized(() => {
    if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      connection.client
        .register(DidChangeConfigurationNotification.type, { section: SECTION })
        .catch((error) => connection.console.warn(String(error)));
    }
    void update(undefined);
  });
}
