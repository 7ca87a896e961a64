import { randomUUID } from "node:crypto";
import { Disposable, Uri, WorkspaceEdit, window, workspace } from "vscode";
import type { ApplyWorkspaceEditParams, TextDocumentEdit } from "vscode-languageclient/node";

const CELL_SCHEME = "vscode-notebook-cell";
const COPY_SCHEME = "nlmspell-copy";

/** It shows no editor. A notebook that the user has opened as text stays so. */
export async function loadNotebook(uri: Uri): Promise<void> {
  const isText = workspace.textDocuments.some((one) => one.uri.toString() === uri.toString());
  if (/\.ipynb$/i.test(uri.path) && !isText) await workspace.openNotebookDocument(uri).then(undefined, () => {});
}

/**
 * VS Code's preview shows the edits of all cells of a notebook in the text of one. So a review with cells gets a copy of
 * each document, and what the user has applied there is carried over as one step to undo. No document is held meanwhile,
 * since VS Code closes those that we have opened after three minutes.
 */
export async function applyToCells<T>({ edit }: ApplyWorkspaceEditParams, apply: () => Promise<T>): Promise<T> {
  const changes = (edit.changeAnnotations && (edit.documentChanges as TextDocumentEdit[])) ?? [];
  if (!changes.some(({ textDocument }) => textDocument.uri.startsWith(CELL_SCHEME))) return apply();
  const originals = new Map<string, { uri: Uri; text: string; notebook?: Uri }>();
  for (const change of changes) {
    const document = await workspace.openTextDocument(Uri.parse(change.textDocument.uri));
    // Only now, since its notebook may have been closed again, and opening a cell loads it.
    const cells = workspace.notebookDocuments.flatMap((notebook) => notebook.getCells());
    const [{ uri }, cell, query] = [document, cells.find((one) => one.document === document), randomUUID()];
    originals.set(query, { uri, text: document.getText(), notebook: cell?.notebook.uri });
    const path = cell ? `${uri.path}, cell ${cell.index + 1}` : uri.path;
    change.textDocument = { uri: Uri.from({ scheme: COPY_SCHEME, path, query }).toString(), version: null };
  }
  const carried = new WorkspaceEdit();
  const listeners = Disposable.from(
    workspace.registerTextDocumentContentProvider(COPY_SCHEME, {
      provideTextDocumentContent: ({ query }) => originals.get(query)?.text,
    }),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const original = originals.get(document.uri.query);
      if (original) for (const { range, text } of contentChanges) carried.replace(original.uri, range, text);
    }),
  );
  const result = await apply().finally(() => listeners.dispose());
  const changed = [...originals.values()].filter(({ uri }) => carried.has(uri));
  // A notebook without an editor would keep its changes where nobody sees or saves them.
  for (const notebook of new Set(changed.flatMap((one) => one.notebook ?? [])))
    await window.showNotebookDocument(await workspace.openNotebookDocument(notebook), { preview: false });
  const present = await Promise.all(changed.map(({ uri }) => workspace.openTextDocument(uri)));
  const isUnchanged = present.every((document, index) => document.getText() === changed[index].text);
  if (!isUnchanged || !(await workspace.applyEdit(carried, { isRefactoring: true })))
    void window.showErrorMessage("nlmspell: A document was edited during the review, so no corrections were made.");
  return result;
}
