import type { ExtensionContext, LogOutputChannel } from "vscode";
import { LanguageClient, RevealOutputChannelOn, TransportKind } from "vscode-languageclient/node";
import { chosenSettings, proxyVariables, SECTION } from "./settings.ts";

/** The ids of the server's formats, put in by the build. */
declare const LANGUAGE_IDS: string[];

/** Output panels and the originals in a diff have other schemes. */
const SCHEMES = ["file", "untitled", "vscode-scm", "vscode-notebook-cell"];
export const CHECKED_DOCUMENTS = SCHEMES.flatMap((scheme) => LANGUAGE_IDS.map((language) => ({ scheme, language })));

export function createClient(context: ExtensionContext, outputChannel: LogOutputChannel): LanguageClient {
  const client = new LanguageClient(
    SECTION,
    SECTION,
    {
      module: context.asAbsolutePath("dist/lib/cli.cjs"),
      args: ["lsp"],
      transport: TransportKind.stdio,
      options: { env: { ...process.env, ...proxyVariables() } },
    },
    {
      documentSelector: CHECKED_DOCUMENTS,
      outputChannel,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: { workspace: { configuration: ({ items }) => items.map(chosenSettings) } },
    },
  );
  client.registerFeature({
    fillClientCapabilities(capabilities) {
      capabilities.experimental = { ...capabilities.experimental, nlmspellShowsProgress: true };
    },
    initialize() {},
    getState: () => ({ kind: "static" }),
    clear() {},
  });
  return client;
}
