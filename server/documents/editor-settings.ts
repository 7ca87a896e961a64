import type { Connection, InitializeParams } from "vscode-languageserver";
import { type Settings, validSettings } from "../../api/project/settings.ts";
import { cached } from "../../core/helpers/memo.ts";

export const SECTION = "nlmspell";

/** The editor's settings, which may differ by folder and by language. */
export type EditorSettings = (uri: string, languageId: string) => Promise<ScopedSettings>;
type ScopedSettings = { readonly isEnabled: boolean; readonly settings: Partial<Settings> };

/** The editor's section overrides `initializationOptions`. */
export function followEditorSettings(
  connection: Connection,
  { capabilities, initializationOptions }: InitializeParams,
  warn: (message: string) => void,
  onChange: () => void,
): EditorSettings {
  const known = new Map<string, Promise<ScopedSettings>>();
  /** What an editor that cannot be asked has sent. */
  let pushed: unknown;
  connection.onDidChangeConfiguration((change) => {
    pushed = change?.settings?.[SECTION];
    known.clear();
    onChange();
  });

  async function ask(scopeUri: string, languageId: string): Promise<ScopedSettings> {
    // LSP has no field for the language, which our VS Code extension needs for a file that is not open.
    const item = { section: SECTION, scopeUri, languageId };
    const asked = capabilities?.workspace?.configuration
      ? await connection.workspace.getConfiguration(item).catch(() => undefined)
      : undefined;
    const [first, second] = [initializationOptions, asked ?? pushed].map((values) => {
      const { enable, ...others } = (typeof values === "object" && values) || {};
      return { enable, settings: validSettings(others, (fault) => warn(`In the editor's settings, ${fault}`)) };
    });
    const isEnabled = (second.enable ?? first.enable) !== false;
    return { isEnabled, settings: { ...first.settings, ...second.settings } };
  }
  return (uri, languageId) => cached(known, `${languageId} ${uri.replace(/[^/]*$/, "")}`, () => ask(uri, languageId));
}
