#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { VERSION } from "../api/version.ts";
import { addCheckCommand } from "./commands/check.ts";
import { addEvalCommand } from "./commands/eval.ts";
import { addFixCommand } from "./commands/fix.ts";
import { addLspCommand } from "./commands/lsp.ts";
import { addMineTyposCommand } from "./commands/mine-typos.ts";
import { addModelCommand } from "./commands/model.ts";
import { addNoiseCommand } from "./commands/noise.ts";
import { addNormalizeCommand } from "./commands/normalize.ts";
import { addTrainCommand } from "./commands/train.ts";
import { EXIT, fail, tell } from "./terminal.ts";

const program = new Command("nlmspell")
  .description("A spell checker that reads the sentence. Your text never leaves this machine.")
  .version(VERSION)
  .exitOverride()
  .configureOutput({
    outputError: (message) =>
      tell(
        message
          .replace(/^error: /, "")
          .trim()
          .replaceAll("\n", " "),
      ),
  });

for (const add of [
  addCheckCommand,
  addFixCommand,
  addLspCommand,
  addModelCommand,
  addEvalCommand,
  addNoiseCommand,
  addMineTyposCommand,
  addTrainCommand,
  addNormalizeCommand,
]) {
  add(program);
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code !== "EPIPE") fail(error);
  process.exit();
});

program.parseAsync().catch((error: Error) => {
  if (!(error instanceof CommanderError)) fail(error);
  else if (error.exitCode !== 0) process.exitCode = EXIT.failure;
});
