import { realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as v from "valibot";
import { wordsIn } from "../../core/rules.ts";
import { isWithin } from "../files/folders.ts";

export const CSPELL_NAMES = [
  "cspell.json",
  ".cspell.json",
  "cspell.config.json",
  "cspell.jsonc",
  ".cspell.jsonc",
  "cspell.config.jsonc",
  "cSpell.json",
  ".cSpell.json",
  ".config/cspell.json",
  ".vscode/cspell.json",
  ".vscode/cSpell.json",
];

const WORDS = v.optional(v.array(v.string()), []);
const CONFIG = v.object({
  words: WORDS,
  userWords: WORDS,
  ignoreWords: WORDS,
  flagWords: WORDS,
  dictionaryDefinitions: v.optional(v.array(v.object({ path: v.optional(v.string()) })), []),
});

export interface CspellWords {
  readonly words: readonly string[];
  readonly banned: readonly string[];
  /** The paths of its own word lists. */
  readonly lists: readonly string[];
}

export function parseCspell(text: string, path: string): CspellWords {
  const errors: ParseError[] = [];
  const json = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0)
    throw new Error(`is not JSON: ${printParseErrorCode(errors[0].error)} at character ${errors[0].offset}`);
  const result = v.safeParse(CONFIG, json ?? {});
  if (!result.success) throw new Error(`"${v.getDotPath(result.issues[0])}" must be ${result.issues[0].expected}`);
  const { words, userWords, ignoreWords, flagWords, dictionaryDefinitions } = result.output;
  const entries = [...words, ...userWords, ...ignoreWords];
  const folder = dirname(path);
  const project = realpathSync(folder.replace(/[\\/]\.(?:vscode|config)$/, ""));
  return {
    words: entries.filter((entry) => !entry.startsWith("!")).flatMap(wordsIn),
    banned: [
      ...flagWords.map((entry) => entry.replace(":", "->")),
      ...entries.filter((entry) => entry.startsWith("!")).map((entry) => entry.slice(1)),
    ],
    // A list's words become suggestions, so a project must not name a file from elsewhere on the machine.
    lists: dictionaryDefinitions
      .flatMap((definition) =>
        definition.path?.endsWith(".txt") && !/^~|^\$\{(?!workspace)|:\/\//.test(definition.path)
          ? resolve(realpathSync(folder), definition.path.replace(/^\$\{workspace\w*\}/, project))
          : [],
      )
      .filter((list) => isWithin(project, list)),
  };
}
