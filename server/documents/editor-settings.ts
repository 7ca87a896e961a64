import { type Connection, DidChangeConfigurationNotification, type InitializeParams } from "vscode-languageserver";
import { type Settings, validSettings } from "../../api/project/settings.ts";
import { cached } from "../../core/helpers/memo.ts";

const SECTION = "nlmspell";

export interface ScopedSettings {
  readonly isEnabled: boolean;
  readonly settings: Partial<Settings>;
}

/** The editor's settings, which may differ by folder and by language. Its section overrides `initializationOptions`. */
export class EditorSettings {
  readonly #connection: Connection;
  readonly #params: InitializeParams;
  readonly #warn: (message: string) => void;
  readonly #known = new Map<string, Promise<ScopedSettings>>();
  /** What an editor that cannot be asked has sent. */
  #pushed: unknown;

  constructor(connection: Connection, params: InitializeParams, warn: (message: string) => void, onChange: () => void) {
    this.#connection = connection;
    this.#params = params;
    this.#warn = warn;
    connection.onDidChangeConfiguration((change) => {
      this.#pushed = change?.settings?.[SECTION];
      this.#known.clear();
      onChange();
    });
  }

  /** Only after `initialized`. */
  subscribe(): void {
    if (!this.#params.capabilities?.workspace?.didChangeConfiguration?.dynamicRegistration) return;
    this.#connection.client
      .register(DidChangeConfigurationNotification.type, { section: SECTION })
      .catch((error) => this.#connection.console.warn(String(error)));
  }

  for(uri: string, languageId: string): Promise<ScopedSettings> {
    const key = `${languageId} ${uri.replace(/[^/]*$/, "")}`;
    return cached(this.#known, key, () => this.#ask(uri, languageId));
  }

  async #ask(scopeUri: string, languageId: string): Promise<ScopedSettings> {
    const { capabilities, initializationOptions } = this.#params;
    // LSP has no field for the language, which our VS Code extension needs for a file that is not open.
    const item = { section: SECTION, scopeUri, languageId };
    const asked = capabilities?.workspace?.configuration
      ? await this.#connection.workspace.getConfiguration(item).catch(() => undefined)
      : undefined;
    const [first, second] = [initializationOptions, asked ?? this.#pushed].map((values) => {
      const { enable, ...others } = (typeof values === "object" && values) || {};
      return { enable, settings: validSettings(others, (fault) => this.#warn(`In the editor's settings, ${fault}`)) };
    });
    return {
      isEnabled: (second.enable ?? first.enable) !== false,
      settings: { ...first.settings, ...second.settings },
    };
  }
}
