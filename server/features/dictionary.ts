// "Add to dictionary" and "Ignore here". The server writes the files, so that both work in every editor.
import * as v from "valibot";
import { ANCHOR, changeIgnored } from "../../api/project/ignore-file.ts";
import { userWordList } from "../../api/project/projects.ts";
import { addWord as addToList } from "../../api/project/word-list.ts";
import { quote } from "../../core/finding.ts";
import { anchorKey } from "../../core/preferences.ts";
import { ownerOf } from "../protocol/uris.ts";
import { argumentsIn, type Context } from "./context.ts";

export const SCOPES = ["project", "user"] as const;
const ADD_WORD_ARGUMENTS = v.tuple([v.string(), v.picklist(SCOPES), v.nullish(v.string())]);
const IGNORE_HERE_ARGUMENTS = v.tuple([v.string(), ANCHOR]);

export async function addWord(
  given: readonly unknown[],
  { engine, workspace, documents, closedFiles }: Context,
): Promise<void> {
  const [word, scope, uri] = argumentsIn(ADD_WORD_ARGUMENTS, given, 'a word, "project" or "user", and a URI');
  // An ordinary word is offered where it is flagged wherever it stands, as "english" is for its capital.
  const isOffered = [...documents.all, ...closedFiles.checked.values()].some(({ findings }) =>
    findings.some(({ unknownWord }) => unknownWord === word),
  );
  if (!isOffered && !/\s/.test(word) && engine.isOrdinaryWord(word))
    throw new Error(
      `${quote(word)} is in the dictionary already, and listing it would hide every misuse of it. To accept one use, choose "Ignore here".`,
    );
  const list = scope === "user" ? userWordList() : (await workspace.projectOf(uri ?? "untitled:")).project.wordList;
  addToList(list, word);
  workspace.refresh();
}

export async function ignoreHere(given: readonly unknown[], { documents, workspace }: Context): Promise<void> {
  const [uri, anchor] = argumentsIn(IGNORE_HERE_ARGUMENTS, given, "a document's URI, and a word with its neighbours");
  const [path, { project }] = [ownerOf(uri), await workspace.projectOf(uri)];
  if (path) changeIgnored(project.ignoreFile, [{ document: path, added: [anchor] }]);
  else documents.find(uri)?.ignored.add(anchorKey(anchor));
  workspace.refresh();
}
