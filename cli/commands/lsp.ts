import { type Command, Option } from "commander";
import { DEFAULT_SETTINGS } from "../../workspace/settings.ts";
import { addModelOptions, type ModelOptions } from "../options.ts";

export function addLspCommand(program: Command): void {
  addModelOptions(program.command("lsp"))
    .description("run the language server on stdin and stdout")
    .option("--stdio", "the default and only transport")
    // Editors add it, and the protocol library reads it to exit when that process does.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(async ({ model, channel }: ModelOptions) => {
      const { startServer } = await import("../../server/server.ts");
      startServer({ ...DEFAULT_SETTINGS, model, channel });
    });
}
