// Harper.js has no command line, so this is the least process that lints a folder. Usage: harper.mjs PEERS_MODULE
import { readdirSync, readFileSync } from "node:fs";

const { LocalLinter, binary } = await import(process.argv[2]);
const linter = new LocalLinter({ binary });
for (const name of readdirSync(".").filter((one) => one.endsWith(".md")))
  await linter.lint(readFileSync(name, "utf8"), { language: "markdown" });
