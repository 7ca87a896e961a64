#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { VERSION } from "../api/version.ts";
import { EXIT, fail, tell } from "./terminal.ts";

/** A command's code is loaded only when it runs, so that checking never pays for training. */
const COMMANDS: Record<string, () => Promise<(program: Command) => void>> = {
  check: async () => (await import("./commands/check.ts")).addCheckCommand,
  fix: async () => (await import("./commands/fix.ts")).addFixCommand,
  prune: async () => (await import("./commands/prune.ts")).addPruneCommand,
  lsp: async () => (await import("./commands/lsp.ts")).addLspCommand,
  serve: async () => (await import("./commands/serve.ts")).addServeCommand,
  model: async () => (await import("./commands/model.ts")).addModelCommand,
  eval: async () => (await import("./commands/eval.ts")).addEvalCommand,
  noise: async () => (await import("./commands/noise.ts")).addNoiseCommand,
  "mine-typos": async () => (await import("./commands/mine-typos.ts")).addMineTyposCommand,
  train: async () => (await import("./commands/train.ts")).addTrainCommand,
  normalize: async () => (await import("./commands/normalize.ts")).addNormalizeCommand,
};

const program = new Command("nlmspell")
  .description("A spell checker that reads the sentence. Your text never leaves this machine.")
  .version(VERSION)
  .exitOverride()
  .configureOutput({ outputError: (message) => tell(message.replace(/^error: |\n$/g, "").replaceAll("\n", " ")) });

/** The help, and the advice after a mistyped command, need all of them. */
async function run(name: string): Promise<void> {
  for (const load of Object.hasOwn(COMMANDS, name) ? [COMMANDS[name]] : Object.values(COMMANDS))
    (await load())(program);
  await program.parseAsync();
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code !== "EPIPE") fail(error);
  process.exit();
});

run(process.argv[2]).catch((error: Error) => {
  if (!(error instanceof CommanderError)) fail(error);
  else if (error.exitCode !== 0) process.exitCode = EXIT.failure;
});
