import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { Argument, type Command } from "commander";
import {
  DEFAULT_MODEL,
  EMBEDDED_MODELS,
  hubModelNamed,
  MODEL_NAMES,
  openLanguageModel,
} from "../../api/engine/model-choice.ts";
import { allowDownloads } from "../../api/engine/refusal.ts";
import { counted } from "../../core/helpers/counts.ts";
import { downloadSize, HUB_MODELS } from "../../models/hub/catalog.ts";
import { copyModel, installModel, isDownloaded, modelFolder, removeModel } from "../../models/hub/install.ts";
import {
  assertRuntimeLoads,
  chooseRuntime,
  type RuntimeName,
  selfTestFolder,
} from "../../models/runtime/choose-runtime.ts";
import { cacheFolder } from "../../models/storage/cache.ts";
import { perplexityOf } from "../../research/evaluation/perplexity.ts";
import { commandLineProjects } from "../check-inputs.ts";
import { findCorpus, proseOf } from "../corpus.ts";
import { addReadingOptions, addSettingOptions, type CommonOptions, formatOption } from "../options.ts";
import { showInstallProgress, tell } from "../terminal.ts";

export function addModelCommand(program: Command): void {
  const command = program.command("model").description("list, download, remove or measure language models");
  addSettingOptions(command.command("list"), ["runtime"])
    .description("show the models, which are ready, and what runs them")
    .action(list);
  addSettingOptions(command.command("download"), ["runtime"])
    .description("fetch and convert a model now, rather than at first use")
    .addArgument(new Argument("[name]").choices(MODEL_NAMES).default(DEFAULT_MODEL))
    .option("--from <folder>", "take the hub's files from a folder, and use no network")
    .action(download);
  command
    .command("remove")
    .description("delete a model from the cache")
    .addArgument(new Argument("<name>").choices(MODEL_NAMES))
    .action(remove);
  addReadingOptions(addSettingOptions(command.command("perplexity"), ["model", "runtime"]))
    .description("measure how well a model predicts a text, per word; less is better")
    .argument("<text...>", 'files, folders, or "-" for stdin')
    .addOption(formatOption(["text", "json"]))
    .action(perplexity);
}

function wantedRuntime(options: CommonOptions): RuntimeName {
  return commandLineProjects(options).at(process.cwd()).settings.runtime;
}

async function list(options: CommonOptions): Promise<void> {
  // Whoever asks may have mended a driver since the self-test was remembered.
  await rm(selfTestFolder(), { recursive: true, force: true }).catch(() => {});
  const runtime = await chooseRuntime(wantedRuntime(options));
  await assertRuntimeLoads(runtime.name).catch((error: Error) => tell(error.message));
  const rows = [
    ...HUB_MODELS.map((model) => {
      const state = isDownloaded(model) ? "downloaded" : `not downloaded (${downloadSize(model)})`;
      return [model.name, `${state}${model.name === DEFAULT_MODEL ? ", the default" : ""}`];
    }),
    ...EMBEDDED_MODELS.map((name) => [name, "embedded"]),
  ];
  process.stdout.write(
    `${rows.map(([name, state]) => `${name.padEnd(14)}${state}\n`).join("")}\nRuntime: ${runtime.description}\nCache: ${cacheFolder()}\n`,
  );
}

async function perplexity(paths: string[], options: CommonOptions & { readonly format: string }): Promise<void> {
  const { model = DEFAULT_MODEL, runtime } = options;
  const { inputs } = findCorpus(paths, options);
  const opening = openLanguageModel({ model, runtime }, { onProgress: showInstallProgress });
  const languageModel = await opening.catch((error: Error) => {
    throw new Error(`${model} is not available: ${error.message}`);
  });
  const result = await perplexityOf(languageModel, proseOf(inputs, options));
  if (result.words === 0) throw new Error("there is no prose to measure");
  process.stdout.write(
    options.format === "json"
      ? `${JSON.stringify({ model, ...result })}\n`
      : `Perplexity per word: ${result.perplexity.toFixed(1)} (${model}, ${counted(result.words, "word")})\n`,
  );
}

async function download(name: string, { from, ...options }: CommonOptions & { readonly from?: string }): Promise<void> {
  const model = hubModelNamed(name);
  if (!model) return tell(`${name} is embedded, and needs no download`);
  try {
    await assertRuntimeLoads(wantedRuntime(options));
    if (from === undefined) allowDownloads();
    else await copyModel(model, from);
    await installModel(model, showInstallProgress);
  } catch (error) {
    throw new Error(`${name} is not available: ${(error as Error).message}`);
  }
  tell(`${name} is ready`);
}

async function remove(name: string): Promise<void> {
  const model = hubModelNamed(name);
  if (!model) throw new Error(`${name} is embedded, and cannot be removed`);
  const existed = existsSync(modelFolder(model));
  await removeModel(model);
  tell(existed ? `${name} was removed` : `${name} is not in the cache`);
}
