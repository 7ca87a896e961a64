// Rewrites what other programs must be told about the tables of settings and formats.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import { SETTINGS } from "../api/project/settings.ts";
import { FORMATS, LOOKS_LIKE_TEXT } from "../core/prose/formats.ts";

const ROOT = join(import.meta.dirname, "..");

// A check is a function, which a schema cannot hold.
export const SCHEMA = toJsonSchema(SETTINGS, { ignoreActions: ["check"] });

/** What each file should hold, by its absolute path. */
export function generatedFiles(): Map<string, string> {
  const textFormats = FORMATS.filter(({ isArchive }) => !isArchive);
  const names = textFormats.map(({ fileName }) => fileName.source.replaceAll("^", "(^|/)"));
  const filetypes = textFormats.flatMap(({ languageIds }) => languageIds.map((id) => `'${id}',`));
  const rewrites: Record<string, (text: string) => string> = {
    "docs/nlmspell.schema.json": () => jsonOf({ title: "nlmspell.toml", ...SCHEMA }),
    "client-vscode/manifest.json": (text) => withSettings(text, SCHEMA),
    "docs/settings.md": (text) => text.replace(/(?<=\| Key .*\n.*\n)(?:\|.*\n)*/, () => settingsTable(SCHEMA)),
    ".pre-commit-hooks.yaml": (text) =>
      text
        .replace(/(?<=&known-formats ).*/, () => `(?i)${names.join("|")}`)
        .replace(/(?<=&not-prose ).*/, () => LOOKS_LIKE_TEXT.source.replace("^", "(^|/)").replace(".*", "[^/]*")),
    "lsp/nlmspell.lua": (text) =>
      text.replace(/(?<=filetypes = \{)[^}]*/, `\n${`${filetypes.join(" ")} `.replace(/(.{1,116}) /g, "    $1\n")}  `),
  };
  return new Map(
    Object.entries(rewrites).map(([name, rewrite]) => [
      join(ROOT, name),
      rewrite(readFileSync(join(ROOT, name), "utf8")),
    ]),
  );
}

function withSettings(text: string, { properties = {} }: JsonSchema): string {
  const manifest = JSON.parse(text);
  const enable = { type: "boolean", default: true, description: "Check spelling." };
  const settings = Object.entries({ enable, ...(properties as Record<string, JsonSchema>) }).map(([key, setting]) => [
    `nlmspell.${key}`,
    // VS Code shows an unset value as null.
    {
      scope: "language-overridable",
      ...setting,
      ...(setting.default !== undefined ? {} : { type: [setting.type, "null"], default: null }),
    },
  ]);
  manifest.contributes.configuration.properties = Object.fromEntries(settings);
  return jsonOf(manifest);
}

function settingsTable({ properties }: JsonSchema): string {
  const rows = Object.entries(properties as Record<string, JsonSchema>).map(([key, one]) => {
    const values = one.enum ?? (one.type === "boolean" ? [one.default, !one.default] : [one.default].flat());
    return `| \`${key}\` | ${values.flatMap((value) => (typeof value === "object" || value === undefined ? [] : `\`${value}\``)).join(", ")} | ${one.description} |\n`;
  });
  return rows.join("");
}

function jsonOf(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

if (process.argv[1] === import.meta.filename) for (const [path, text] of generatedFiles()) writeFileSync(path, text);
