// What a project has told codespell.
import { basename, join, resolve } from "node:path";
import { RE2JS } from "re2js";
import { slashedPath } from "../../files/folders.ts";
import type { Layer, PathTest } from "../layer.ts";
import { type ProjectFiles, parseToml, valueAt } from "../project-files.ts";
import { listedText } from "../word-list.ts";

/** Each option with its value, or its list of values. */
type Options = Record<string, unknown>;

export function codespellLayers(files: ProjectFiles, folder: string): Layer[] {
  return ["pyproject.toml", "setup.cfg", ".codespellrc"].flatMap((name) => {
    const file = join(folder, name);
    if (name !== ".codespellrc" && !files.mentions(file, "codespell")) return [];
    const layer = files.read(file, (text) => {
      const options = name.endsWith(".toml") ? valueAt(parseToml(text), "tool", "codespell") : iniOptions(text);
      return options ? layerOf(files, file, folder, options as Options) : undefined;
    });
    return layer ?? [];
  });
}

function layerOf(files: ProjectFiles, file: string, folder: string, options: Options): Layer {
  const textOf = (option: string): string => String(options[option] || "").trim();
  const listOf = (option: string): string[] =>
    textOf(option)
      .split(/[,\n]/)
      .flatMap((item) => item.trim() || []);
  const contentsOf = (option: string): string[] =>
    listOf(option).flatMap((reference) => {
      const path = resolve(folder, reference);
      if (files.has(path)) return files.read(path, (text) => text) ?? [];
      files.noteUnread(file, reference);
      return [];
    });
  const excludedLines = contentsOf("exclude-file").flatMap((text) =>
    text.split("\n").flatMap((line) => line.trimEnd() || []),
  );
  const multiline = textOf("ignore-multiline-regex");
  const forLines = [
    textOf("ignore-regex"),
    excludedLines.length > 0 ? `^(?:${excludedLines.map(RE2JS.quote).join("|")})[ \\t]*$` : "",
  ];
  return {
    words: { text: listedText([...listOf("ignore-words-list"), ...contentsOf("ignore-words")].join("\n"), file), file },
    patterns: [
      ...files.validPatterns(file, forLines.filter(Boolean), "line"),
      ...files.validPatterns(file, multiline ? [`(?s)${multiline}`] : []),
    ],
    exclusion: { covers: skipping(listOf("skip"), folder), by: basename(file) },
  };
}

/** The section `[codespell]`, as Python's configparser reads it: an indented line continues a value. */
function iniOptions(text: string): Options | undefined {
  const lines = text.split(/\r?\n|\r/).filter((line) => !/^\s*(?:[#;]|$)/.test(line));
  const section = /^\[codespell\].*((?:\n(?!\[).*)*)/m.exec(lines.join("\n"))?.[1];
  if (section === undefined) return undefined;
  const entries = section.matchAll(/^([ \t]*)([\w-]+)[ \t]*[=:](.*(?:\n\1[ \t].*)*)/gm);
  return Object.fromEntries(Array.from(entries, ([, , option, value]) => [option.toLowerCase(), value]));
}

/** As Python's fnmatch, where `*` also matches a slash, on the name and the path of a file and of each folder above it. */
function skipping(globs: readonly string[], folder: string): PathTest {
  const wildcards: Record<string, string> = { "*": ".*", "?": "." };
  const sources = globs.map((glob) =>
    glob
      .normalize()
      .replace(/^\.\//, "/")
      .replace(/(?<=.)\/$/, "")
      .replace(/\[[^\]]+\]|./gsu, (part) =>
        /^\[./.test(part) ? part.replace("[!", "[^") : (wildcards[part] ?? RE2JS.quote(part)),
      ),
  );
  // codespell puts "./" before a path. Here that is "/", so that ".*" does not match every file.
  const pattern = RE2JS.compile(sources.join("|"));
  return (path) =>
    slashedPath(folder, path)
      .split("/")
      .some((name, index, names) => {
        const way = names.slice(0, index + 1).join("/");
        return [name, way, `/${way}`].some((form) => pattern.matches(form));
      });
}
