// What a project has told typos.
import { basename, join } from "node:path";
import * as v from "valibot";
import { formatOfFile, formatOfLanguage } from "../../../core/prose/formats.ts";
import { type Layer, type PathTest, pathPatterns } from "../layer.ts";
import { inShape, type ProjectFiles, parseToml, valueAt } from "../project-files.ts";

/** For each file, the tables in which the settings may stand. */
const PLACES: Record<string, string[][]> = {
  "typos.toml": [[]],
  "_typos.toml": [[]],
  ".typos.toml": [[]],
  "Cargo.toml": [
    ["workspace", "metadata", "typos"],
    ["package", "metadata", "typos"],
  ],
  "pyproject.toml": [["tool", "typos"]],
};

/** What a type covers beyond our format of its name, as `typos --type-list` of version 1.53 has it. */
const TYPES: Readonly<Record<string, string>> = {
  cpp: "*.C *.h *.H",
  gradle: "*.gradle.kts",
  h: "*.h *.hh *.hpp",
  js: "*.vue",
  md: "*.mdx",
  ps: "*.ps1 *.psm1",
  py: "pyproject.toml",
  r: "*.Rmd",
  rust: "Cargo.toml",
  sass: "*.scss",
  tex: "*.bib",
  tf: "*.tf *.tf.json *.tfvars *.tfvars.json",
  ts: "*.tsx",
  xml: "*.xhtml",
};

const TEXTS = v.optional(v.array(v.string()), []);
const CORRECTIONS = v.optional(v.record(v.string(), v.string()), {});
const SECTION = v.object({
  "check-file": v.optional(v.boolean()),
  "extend-glob": TEXTS,
  "extend-words": CORRECTIONS,
  "extend-identifiers": CORRECTIONS,
  "extend-ignore-re": TEXTS,
  "extend-ignore-words-re": TEXTS,
  "extend-ignore-identifiers-re": TEXTS,
});
const CONFIG = v.object({
  files: v.optional(v.object({ "extend-exclude": TEXTS }), {}),
  default: v.optional(SECTION, {}),
  type: v.optional(v.record(v.string(), SECTION), {}),
});

type Section = v.InferOutput<typeof SECTION>;

export function typosLayers(files: ProjectFiles, folder: string): Layer[] {
  return Object.entries(PLACES).flatMap(([name, tables]) => {
    const file = join(folder, name);
    if (!name.includes("typos") && !files.mentions(file, "typos")) return [];
    const config = files.read(file, (text) => {
      const toml = parseToml(text);
      const table = tables.map((keys) => valueAt(toml, ...keys)).find(Boolean);
      return table ? inShape(CONFIG, table) : undefined;
    });
    if (!config) return [];
    return [
      layerOf(files, file, config.default),
      ...Object.entries(config.type).map(([type, section]) => {
        const usual = Object.hasOwn(TYPES, type) ? TYPES[type].split(" ") : [];
        const matches = pathPatterns([...section["extend-glob"], ...usual], folder);
        const format = formatOfLanguage(type);
        return layerOf(files, file, section, (path) => matches(path) || (!!format && formatOfFile(path) === format));
      }),
      { exclusion: { covers: pathPatterns(config.files["extend-exclude"], folder), by: name } },
    ];
  });
}

function layerOf(files: ProjectFiles, file: string, section: Section, appliesTo?: PathTest): Layer {
  // A word is valid if it is its own correction. An identifier such as `teh_name` says nothing of its parts.
  const valid = Object.entries({ ...section["extend-words"], ...section["extend-identifiers"] }).filter(
    ([word, correction]) => word.toLowerCase() === correction.toLowerCase() && !word.includes("_"),
  );
  const forWords = [...section["extend-ignore-words-re"], ...section["extend-ignore-identifiers-re"]];
  const checksFiles = section["check-file"];
  const saysSo =
    (value: boolean): PathTest =>
    (path, isFolder) =>
      !isFolder && checksFiles === value && (appliesTo?.(path) ?? true);
  return {
    appliesTo,
    words: { text: valid.map(([word]) => word).join("\n"), file },
    patterns: [
      ...files.validPatterns(file, section["extend-ignore-re"]),
      ...files.validPatterns(file, forWords, "word"),
    ],
    exclusion: { covers: saysSo(false), spares: saysSo(true), by: basename(file) },
  };
}
