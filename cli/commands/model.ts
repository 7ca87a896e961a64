import { existsSync } from "node:fs";
import { Argument, type Command } from "commander";
import { cacheFolder, modelFolder, removeModel } from "../../models/hub/cache.ts";
import { downloadBytes, HUB_MODELS } from "../../models/hub/catalog.ts";
import { installModel, isInstalled } from "../../models/hub/install.ts";
import { DEFAULT_MODEL, EMBEDDED_MODELS, hubModelNamed, MODEL_NAMES } from "../../workspace/models.ts";
import { showInstallProgress, tell } from "../terminal.ts";

export function addModelCommand(program: Command): void {
  const command = program.command("model").description("list, download or remove language models");
  command.command("list").description("show the models and which are ready").action(list);
  command
    .command("download")
    .description("fetch and convert a model now, rather than at first use")
    .addArgument(new Argument("[name]").choices(MODEL_NAMES).default(DEFAULT_MODEL))
    .action(download);
  command
    .command("remove")
    .description("delete a model from the cache")
    .addArgument(new Argument("<name>").choices(MODEL_NAMES))
    .action(remove);
}

function list(): void {
  const rows = [
    ...HUB_MODELS.map((model) => {
      const state = isInstalled(model) ? "downloaded" : `not downloaded (${Math.round(downloadBytes(model) / 1e6)} MB)`;
      return [model.name, `${state}, runs on onnxruntime${model.name === DEFAULT_MODEL ? ", the default" : ""}`];
    }),
    ...EMBEDDED_MODELS.map((name) => [name, "embedded"]),
  ];
  process.stdout.write(
    `${rows.map(([name, state]) => `${name.padEnd(14)}${state}\n`).join("")}\nCache: ${cacheFolder()}\n`,
  );
}

async function download(name: string): Promise<void> {
  const model = hubModelNamed(name);
  try {
    if (model) await installModel(model, showInstallProgress);
  } catch (error) {
    throw new Error(`${name} is not available: ${(error as Error).message}`);
  }
  tell(`${name} is ${model ? "ready" : "embedded, and needs no download"}`);
}

async function remove(name: string): Promise<void> {
  const model = hubModelNamed(name);
  if (!model) throw new Error(`${name} is embedded, and cannot be removed`);
  const existed = existsSync(modelFolder(model));
  await removeModel(model);
  tell(existed ? `${name} was removed` : `${name} is not in the cache`);
}
