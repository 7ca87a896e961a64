import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMATS, type Format, formatOfLanguage } from "../core/prose/formats.ts";
import { CHANNEL_NAMES, DEFAULT_MODEL, MODEL_NAMES } from "../workspace/models.ts";
import { DEFAULT_SETTINGS, type Settings } from "../workspace/settings.ts";

export type ModelOptions = Pick<Settings, "model" | "channel">;

export interface CheckOptions extends ModelOptions {
  readonly language?: Format;
  readonly runtime: "auto" | "onnx";
}

export function addModelOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--model <name>", `the language model; unset, ${DEFAULT_MODEL} if it can be had`).choices(MODEL_NAMES),
    )
    .addOption(
      new Option("--channel <name>", "the model of typing errors")
        .choices(CHANNEL_NAMES)
        .default(DEFAULT_SETTINGS.channel),
    )
    .addOption(new Option("--runtime <name>", "what runs the neural model").choices(["auto", "onnx"]).default("auto"));
}

export function addCheckOptions(command: Command): Command {
  const names = FORMATS.map(({ languageIds }) => languageIds[0]).join(" or ");
  return addModelOptions(command).option(
    "--language <id>",
    `read the input as ${names}, whatever its name`,
    (id: string): Format => {
      const format = formatOfLanguage(id);
      if (!format) throw new InvalidArgumentError(`Use ${names}.`);
      return format;
    },
  );
}

export function formatOption(): Option {
  return new Option("--format <name>", "how to print the result").choices(["text", "json"]).default("text");
}

/** A parser for a numeric option. */
export function numberBetween(least: number, most: number): (value: string) => number {
  return (value) => {
    const number = value.trim() === "" ? Number.NaN : Number(value);
    if (!(number >= least && number <= most)) throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
    return number;
  };
}
