// Writes the JSON Schema of nlmspell.toml from the definition of the settings.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { SETTINGS } from "../api/project/settings.ts";

export const SCHEMA_FILE = join(import.meta.dirname, "../docs/nlmspell.schema.json");

export function settingsSchema(): object {
  // A check is a function, which a schema cannot hold.
  return { title: "nlmspell.toml", ...toJsonSchema(SETTINGS, { ignoreActions: ["check"] }) };
}

if (process.argv[1] === import.meta.filename)
  writeFileSync(SCHEMA_FILE, `${JSON.stringify(settingsSchema(), null, 2)}\n`);
