import { type Command, Option } from "commander";
import { pickSettings } from "../../api/project/settings.ts";
import { addSettingOptions, type CommonOptions } from "../options.ts";

export function addLspCommand(program: Command): void {
  addSettingOptions(program.command("lsp"))
    .description("run the language server on stdin and stdout")
    .option("--stdio", "the default and only transport")
    // Editors add it, and the protocol library reads it to exit when that process does.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(async (options: CommonOptions) => {
      const { startServer } = await import("../../server/server.ts");
      startServer(pickSettings(options));
    });
}
