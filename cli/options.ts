import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_MODEL, isFolder, MODEL_NAMES } from "../api/engine/models.ts";
import { encodingNamed } from "../api/files/text-file.ts";
import { SETTINGS, type Settings } from "../api/project/settings.ts";
import { WHERE } from "../core/finding.ts";
import { parseLocale } from "../core/lexicon/locales.ts";
import { FORMATS, type Format, formatOfLanguage } from "../core/prose/formats.ts";
import type { Shard } from "./inputs.ts";

export type ModelOptions = Partial<Settings>;

export interface ReadingOptions {
  readonly language?: Format;
  readonly encoding?: string;
}

export interface CheckOptions extends ModelOptions, ReadingOptions {
  readonly since?: string;
  readonly shard?: Shard;
  readonly strict?: boolean;
  readonly showSkipped?: boolean;
}

export function addModelOptions(command: Command): Command {
  return command
    .option(
      "--model <name>",
      `${MODEL_NAMES.join(", ")} or a folder; unset, ${DEFAULT_MODEL} if it can be had`,
      modelArgument,
    )
    .addOption(choiceOption("channel", "the model of typing errors"))
    .addOption(runtimeOption())
    .option("--screen", "let a small tagger choose what the neural model reads (the default)")
    .option("--no-screen", "have the neural model read every word, which is slower and finds no slips of grammar")
    .option("--grammar", "flag doubled, missing and extra words, wrong forms and a/an (the default)")
    .option("--no-grammar", "flag spelling alone")
    .option("--cache", "reuse and keep results on disk (the default)")
    .option("--no-cache", "neither reuse nor keep results");
}

export function runtimeOption(): Option {
  return choiceOption("runtime", "what runs a network");
}

function modelArgument(model: string): string {
  if (!isFolder(model)) return model;
  if (!existsSync(model))
    throw new InvalidArgumentError(`Use one of ${MODEL_NAMES.join(", ")}, or a folder that exists.`);
  return resolve(model);
}

/** Flags for the keys of nlmspell.toml. */
export function addSettingOptions(command: Command): Command {
  return addLocaleOptions(addModelOptions(command))
    .addOption(choiceOption("dialect", "the spelling to accept"))
    .addOption(choiceOption("sensitivity", "how readily to doubt a word"))
    .addOption(choiceOption("severity", "the level of findings in editors, SARIF and GitHub"))
    .option("--check <kinds>", `the kinds of text to read: ${WHERE.join(",")} (default: all)`, kindsArgument)
    .option("--ignore-paths <pattern>", "paths to leave out, as in .gitignore (repeatable)", collect)
    .option("--banned-words <entry>", 'a word to flag, or "word -> replacement" (repeatable)', collect);
}

export function addLocaleOptions(command: Command): Command {
  return command
    .option("--locale, --locales <tags>", "the languages to check, such as de,en (default: en)", localesArgument)
    .option("--dictionary-folders <folder>", "a folder that holds Hunspell dictionaries (repeatable)", collect);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function localesArgument(value: string, earlier: string[] = []): string[] {
  const tags = value.trim().split(/\s*,\s*/);
  if (!tags.every(parseLocale))
    throw new InvalidArgumentError("Use language tags such as de, fr or pt-BR, with commas between them.");
  return [...earlier, ...tags];
}

export function addReadingOptions(command: Command): Command {
  return addEncodingOption(command).option(
    "--language <id>",
    "the format of stdin and of named files",
    (id: string): Format => {
      const format = formatOfLanguage(id);
      if (!format)
        throw new InvalidArgumentError(`Use one of ${FORMATS.map(({ languageIds }) => languageIds[0]).join(", ")}.`);
      return format;
    },
  );
}

export function addEncodingOption(command: Command): Command {
  return command.option(
    "--encoding <name>",
    "of documents without a byte order mark (default: utf-8)",
    (label: string): string => {
      try {
        return encodingNamed(label);
      } catch {
        throw new InvalidArgumentError("Use a name such as utf-8, utf-16le, windows-1252 or shift_jis.");
      }
    },
  );
}

export function addCheckOptions(command: Command): Command {
  return addReadingOptions(addSettingOptions(command))
    .argument("[paths...]", 'files, folders, or "-" for stdin (default: this folder)')
    .option("--since <ref>", "check only the paragraphs that have changed since a git revision")
    .option("--shard <i/n>", "take only the i-th of n parts of the files", shardArgument)
    .option(
      "--strict",
      "fail if a file is read only in part or a model is missing, and read no personal settings or words",
    )
    .option("--show-skipped", "list what was not read, and why");
}

function kindsArgument(value: string): string[] {
  const kinds = value.split(/\s*,\s*/);
  if (!kinds.every((kind) => WHERE.some((one) => one === kind)))
    throw new InvalidArgumentError(`Use some of ${WHERE.join(", ")}, with commas between them.`);
  return kinds;
}

function shardArgument(value: string): Shard {
  const [number, count] = /^(\d+)\/(\d+)$/.exec(value)?.slice(1).map(Number) ?? [0, 0];
  if (number < 1 || number > count)
    throw new InvalidArgumentError("Give a part and the number of parts, from 1/4 to 4/4 for instance.");
  return { number, count };
}

export function formatOption(names: readonly string[]): Option {
  return new Option("--format <name>", "how to print the result").choices(names).default("text");
}

/** The options that are settings, and were given. */
export function settingsIn(options: Partial<Settings>): Partial<Settings> {
  return Object.fromEntries(Object.entries(options).filter(([key]) => Object.hasOwn(SETTINGS.entries, key)));
}

/** A parser for a numeric option. */
export function numberBetween(least: number, most: number): (value: string) => number {
  return (value) => {
    const number = value.trim() === "" ? Number.NaN : Number(value);
    if (!(number >= least && number <= most)) throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
    return number;
  };
}

export function choiceOption(
  key: "runtime" | "runModel" | "channel" | "dialect" | "sensitivity" | "severity",
  description: string,
): Option {
  return new Option(`--${key.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)} <name>`, description).choices(
    SETTINGS.entries[key].wrapped.options,
  );
}
