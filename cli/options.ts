import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import * as v from "valibot";
import { isFolder, MODEL_NAMES } from "../api/engine/model-choice.ts";
import { encodingNamed } from "../api/files/text-file.ts";
import { ONE_VALUE, SETTINGS, type Settings, validSettings } from "../api/project/settings.ts";
import { capitalize } from "../core/lexicon/casing.ts";
import { FORMAT_NAMES, type Format, formatOfLanguage } from "../core/prose/formats.ts";

/** The options that several commands share. */
export interface CommonOptions extends Partial<Settings> {
  readonly language?: Format;
  readonly encoding?: string;
  readonly since?: string;
  /** Counted from 1. */
  readonly shard?: { readonly number: number; readonly count: number };
  readonly strict?: boolean;
  readonly showSkipped?: boolean;
  readonly stdinFilename?: string;
}

/** Adds a flag for each setting that is a switch, a word or a list of words. */
export function addSettingOptions(command: Command, keys = Object.keys(SETTINGS.entries)): Command {
  for (const key of keys.filter((one) => one !== "overrides")) {
    const schema: v.GenericSchema = SETTINGS.entries[key as keyof Settings].wrapped;
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const help = v.getDescription(schema) ?? "";
    const flags = `${key === "locales" ? "--locale, " : ""}--${name} <${ONE_VALUE.includes(key) ? "a,b" : "value"}>`;
    const entriesOf = (value: string): string[] => (ONE_VALUE.includes(key) ? value.trim().split(/\s*,\s*/) : [value]);
    const collect = (value: string, earlier: string[] = []): string[] => {
      validSettings({ [key]: entriesOf(value) }, (problem) => {
        throw new InvalidArgumentError(`${capitalize(problem)}.`);
      });
      return [...earlier, ...entriesOf(value)];
    };
    if (schema.type === "boolean") command.option(`--${name}`, help).option(`--no-${name}`, "Do not.");
    else if ("options" in schema) command.addOption(new Option(flags, help).choices(schema.options as string[]));
    else if (key === "model") command.option(flags, help, modelArgument);
    else if (schema.type !== "record") command.option(flags, help, collect);
  }
  return command;
}

function modelArgument(model: string): string {
  if (!isFolder(model)) return model;
  if (!existsSync(model))
    throw new InvalidArgumentError(`Use one of ${MODEL_NAMES.join(", ")}, or a folder that exists.`);
  return resolve(model);
}

export function addReadingOptions(command: Command): Command {
  return addEncodingOption(command).option("--language <id>", "the format of stdin and of named files", formatArgument);
}

function formatArgument(id: string): Format {
  const format = formatOfLanguage(id);
  if (!format) throw new InvalidArgumentError(`Use one of ${FORMAT_NAMES.join(", ")}.`);
  return format;
}

export function addEncodingOption(command: Command): Command {
  return command.option(
    "--encoding <name>",
    "of documents without a byte order mark (default: utf-8)",
    encodingArgument,
  );
}

function encodingArgument(label: string): string {
  try {
    return encodingNamed(label);
  } catch {
    throw new InvalidArgumentError("Use a name such as utf-8, utf-16le, windows-1252 or shift_jis.");
  }
}

export function addCheckOptions(command: Command): Command {
  const stdinFilename = new Option(
    "--stdin-filename <path>",
    "the name of stdin, for its format, settings and ignores",
  );
  return addReadingOptions(addSettingOptions(command))
    .argument("[paths...]", 'files, folders, or "-" for stdin (default: this folder)')
    .option("--since <ref>", "check only the paragraphs that have changed since a git revision")
    .option("--shard <i/n>", "take only the i-th of n parts of the files", shardArgument)
    .option(
      "--strict",
      "fail if a file is read only in part or a model is missing, and read no personal settings or words",
    )
    .option("--show-skipped", "list what was not read, and why")
    .addOption(stdinFilename.conflicts("since"));
}

function shardArgument(value: string): CommonOptions["shard"] {
  const [number, count] = /^(\d+)\/(\d+)$/.exec(value)?.slice(1).map(Number) ?? [0, 0];
  if (number < 1 || number > count)
    throw new InvalidArgumentError("Give a part and the number of parts, from 1/4 to 4/4 for instance.");
  return { number, count };
}

export function formatOption(names: readonly string[]): Option {
  return new Option("--format <name>", "how to print the result").choices(names).default("text");
}

/** A parser for a numeric option. */
export function numberBetween(least: number, most: number): (value: string) => number {
  return (value) => {
    const number = value.trim() === "" ? Number.NaN : Number(value);
    if (!(number >= least && number <= most)) throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
    return number;
  };
}
