// The fix for a typo in a name changes all its uses, or none.
import * as v from "valibot";
import { type Command, ErrorCodes, ResponseError } from "vscode-languageserver";
import { renameInFile, renamingOf, usesOf } from "../../api/project/rename.ts";
import { type Finding, quote } from "../../core/finding.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { COMMANDS, RENAME_REQUEST, type RenameRequest } from "../protocol/commands.ts";
import { toRange, toWorkspaceEdit } from "../protocol/positions.ts";
import { type Context, documentAt, requestFailed } from "./context.ts";
import { preview } from "./review.ts";

const ARGUMENTS = v.tuple([v.string(), v.number(), v.object({ start: v.number(), end: v.number(), text: v.string() })]);

export function renameCommand({ text }: OpenDocument, { start, end }: Finding, suggestion: string): Command {
  const { name, newName } = renamingOf(text.getText(), { start, end, text: suggestion });
  const given = [text.uri, text.version, { start, end, text: suggestion }];
  return { title: `Rename ${quote(name)} to ${quote(newName)}`, command: COMMANDS.rename, arguments: given };
}

export async function rename(given: readonly unknown[], context: Context): Promise<null> {
  if (!v.is(ARGUMENTS, given))
    throw new ResponseError(ErrorCodes.InvalidParams, `${COMMANDS.rename} needs a URI, a version, and a replacement`);
  const [uri, version, replacement] = given;
  const { connection, client, documents, engine } = context;
  const { text, owner } = documentAt(uri, version, context);
  const renaming = renamingOf(text.getText(), replacement);
  const request: RenameRequest = { uri, position: text.positionAt(replacement.start), newName: renaming.newName };
  if (client.experimental?.nlmspellRenames && (await connection.sendRequest(RENAME_REQUEST, request))) return null;

  // What is open may not be saved yet, and a notebook's other cells share the file.
  if (documents.all.some((other) => other.text !== text && usesOf(renaming.name, other.text.getText()).length > 0))
    throw requestFailed(`${quote(renaming.name)} was not renamed, since another open document or cell has it too.`);
  const replacements = await renameInFile(renaming, text.getText(), owner, engine.pause).catch((error: Error) => {
    throw requestFailed(error.message);
  });
  documentAt(uri, version, context);
  const label = `Rename to ${renaming.newName}`;
  const edits = replacements.map((one) => ({ range: toRange(text, one), newText: one.text, annotationId: "ticked" }));
  if (client.workspace?.workspaceEdit?.changeAnnotationSupport)
    await preview(label, label, [{ textDocument: { uri, version }, edits }], context);
  else await connection.workspace.applyEdit({ label, edit: toWorkspaceEdit([[text, replacements]], client) });
  return null;
}
