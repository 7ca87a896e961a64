// The fix for a typo in a name changes all its uses, or none.
import * as v from "valibot";
import { filesWith, mayReplaceUses, renamingOf } from "../../api/project/rename.ts";
import { usesOf } from "../../core/prose/code/renaming.ts";
import { RENAME_REQUEST, type RenameRequest } from "../protocol/commands.ts";
import { toRange, toWorkspaceEdit } from "../protocol/positions.ts";
import { uriOf } from "../protocol/uris.ts";
import { argumentsIn, type Context, documentAt } from "./context.ts";
import { preview } from "./review.ts";

const ARGUMENTS = v.tuple([v.string(), v.number(), v.object({ start: v.number(), end: v.number(), text: v.string() })]);

export async function rename(given: readonly unknown[], context: Context): Promise<void> {
  const [uri, version, replacement] = argumentsIn(ARGUMENTS, given, "a URI, a version, and a replacement");
  const { connection, client, documents, engine } = context;
  const { text, owner, setup } = documentAt(uri, version, context);
  const source = text.getText();
  const renaming = renamingOf(source, replacement);
  // What is open may not be saved yet, and a notebook's other cells share the file.
  const others = [
    ...documents.all
      .filter((one) => one.owner && one.text !== text && usesOf(renaming.name, one.text.getText())[0])
      .map((one) => ({ uri: one.text.uri, path: one.owner as string, text: one.text.getText() })),
    ...(owner ? await filesWith(renaming.name, owner, engine.pause) : [])
      .filter(({ path }) => documents.of(path).length === 0)
      .map((file) => ({ ...file, uri: uriOf(file.path) })),
  ];
  const [position, uris] = [text.positionAt(replacement.start), [uri, ...others.map((one) => one.uri)]];
  const request: RenameRequest = { uri, position, newName: renaming.newName, uris };
  const delegate = async (): Promise<boolean> =>
    client.experimental?.nlmspellRenames && connection.sendRequest(RENAME_REQUEST, request);
  if (!(await mayReplaceUses(renaming, source, setup?.format, others, delegate))) return;
  documentAt(uri, version, context);
  const replacements = usesOf(renaming.name, source).map((span) => ({ ...span, text: renaming.newName }));
  const label = `Rename to ${renaming.newName}`;
  const edits = replacements.map((one) => ({ range: toRange(text, one), newText: one.text, annotationId: "ticked" }));
  if (client.workspace?.workspaceEdit?.changeAnnotationSupport)
    await preview(label, label, [{ textDocument: { uri, version }, edits }], context);
  else await connection.workspace.applyEdit({ label, edit: toWorkspaceEdit([[text, replacements]], client) });
}
