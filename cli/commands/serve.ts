import { type Command, InvalidArgumentError } from "commander";
import { pickSettings } from "../../api/project/settings.ts";
import { addSettingOptions, type CommonOptions, numberBetween } from "../options.ts";
import { clearProgress, showInstallProgress, tell } from "../terminal.ts";

export function addServeCommand(program: Command): void {
  addSettingOptions(program.command("serve"))
    .description("answer LanguageTool's clients, such as LibreOffice, and show a page to check text in")
    .option("--port <n>", "on 127.0.0.1; 0 takes any that is free", numberBetween(0, 65535), 8081)
    .option("--allow-origin <url>", "a web site whose pages may send text; can be repeated", originArgument, [])
    .action(async (options: CommonOptions & { port: number; allowOrigin: string[] }) => {
      const { listen } = await import("../../web/server.ts");
      const url = await listen(options.port, options.allowOrigin, pickSettings(options), {
        onNotice: tell,
        onChange: (progress) => (progress ? showInstallProgress(progress) : clearProgress()),
      });
      tell(`the page is at ${url}/, and LanguageTool's interface at ${url}/v2`);
    });
}

function originArgument(value: string, earlier: string[]): string[] {
  if (!/^[\w+.-]+:\/\/[^*]*$/.test(value) || !URL.canParse(value))
    throw new InvalidArgumentError("Give an address such as https://example.org.");
  const { protocol, host } = new URL(value);
  return [...earlier, `${protocol}//${host}`];
}
