import { type Command, Option } from "commander";
import { addSettingOptions, type ModelOptions, settingsIn } from "../options.ts";

export function addLspCommand(program: Command): void {
  addSettingOptions(program.command("lsp"))
    .description("run the language server on stdin and stdout")
    .option("--stdio", "the default and only transport")
    // Editors add it, and the protocol library reads it to exit when that process does.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(async (options: ModelOptions) => {
      const { startServer } = await import("../../server/server.ts");
      startServer(settingsIn(options));
    });
}
