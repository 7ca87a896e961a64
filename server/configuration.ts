import type { Connection, InitializeParams } from "vscode-languageserver";
import { DidChangeConfigurationNotification } from "vscode-languageserver";
import { type Settings, validSettings } from "../api/project/settings.ts";

const SECTION = "nlmspell";

/**
 * Follows the editor's settings, and calls `apply` with the first and with each change.
 * It begins when the returned function is called. The section `nlmspell` overrides `initializationOptions`.
 */
export function followSettings(
  connection: Connection,
  { capabilities, initializationOptions }: InitializeParams,
  apply: (settings: Partial<Settings>) => void,
  warn: (message: string) => void,
): () => void {
  const valid = (values: unknown): Partial<Settings> =>
    validSettings(values, (problem) => warn(`In the editor's settings, ${problem}`));
  async function update(pushed: unknown): Promise<void> {
    const canAsk = capabilities.workspace?.configuration;
    const section = canAsk ? await connection.workspace.getConfiguration(SECTION).catch(() => pushed) : pushed;
    apply({ ...valid(initializationOptions), ...valid(section ?? pushed) });
  }

  connection.onDidChangeConfiguration((params) => void update(params?.settings?.[SECTION]));
  return () => {
    if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      connection.client
        .register(DidChangeConfigurationNotification.type, { section: SECTION })
        .catch((error) => connection.console.warn(String(error)));
    }
    void update(undefined);
  };
}
