// "Add to dictionary" and "Ignore here". The server writes the files, so that both work in every editor.
import * as v from "valibot";
import { type Command, ErrorCodes, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { ANCHOR, addIgnored } from "../api/project/ignore-file.ts";
import { userWordList } from "../api/project/projects.ts";
import { addWord } from "../api/project/word-list.ts";
import { type Finding, quote } from "../core/finding.ts";
import { anchorKey } from "../core/rules.ts";
import { COMMANDS } from "./commands.ts";
import { type OpenDocument, pathOf } from "./open-document.ts";
import type { Scheduler } from "./scheduler.ts";
import type { Surroundings } from "./surroundings.ts";

const SCOPES = ["project", "user"] as const;
const ADD_WORD_ARGUMENTS = v.tuple([v.string(), v.picklist(SCOPES), v.nullish(v.string())]);
const IGNORE_HERE_ARGUMENTS = v.tuple([v.string(), ANCHOR]);

/** A real word is never offered for a list, where it would hide every later misuse. */
export function dictionaryCommands({ text: { uri } }: OpenDocument, { unknownWord, anchor }: Finding): Command[] {
  const additions = unknownWord
    ? SCOPES.map((scope) => ({
        title: `Add ${quote(unknownWord)} to the ${scope} dictionary`,
        command: COMMANDS.addWord,
        arguments: [unknownWord, scope, uri],
      }))
    : [];
  return [
    ...additions,
    { title: `Ignore ${quote(anchor.word)} here`, command: COMMANDS.ignoreHere, arguments: [uri, anchor] },
  ];
}

export function addWordCommand(given: unknown, surroundings: Surroundings): null {
  if (!v.is(ADD_WORD_ARGUMENTS, given))
    throw new ResponseError(
      ErrorCodes.InvalidParams,
      `${COMMANDS.addWord} needs a word, "project" or "user", and a document's URI`,
    );
  const [word, scope, uri] = given;
  return writing(surroundings, () =>
    addWord(scope === "user" ? userWordList() : surroundings.projectOf(pathOf(uri)).wordList, word),
  );
}

export function ignoreHereCommand(given: unknown, surroundings: Surroundings, scheduler: Scheduler): null {
  if (!v.is(IGNORE_HERE_ARGUMENTS, given))
    throw new ResponseError(
      ErrorCodes.InvalidParams,
      `${COMMANDS.ignoreHere} needs a document's URI, and a word with its neighbours`,
    );
  const [uri, anchor] = given;
  const path = pathOf(uri);
  return writing(surroundings, () => {
    if (path) addIgnored(surroundings.projectOf(path).ignoreFile, path, [anchor]);
    else scheduler.find(uri)?.ignored.add(anchorKey(anchor));
  });
}

function writing(surroundings: Surroundings, write: () => void): null {
  try {
    write();
  } catch (error) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, (error as Error).message);
  }
  surroundings.refresh();
  return null;
}
