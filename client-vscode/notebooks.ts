import { randomUUID } from "node:crypto";
import { Range, Uri, WorkspaceEdit, window, workspace } from "vscode";
import type { ApplyWorkspaceEditParams, TextDocumentEdit } from "vscode-languageclient/node";

const COPY_SCHEME = "nlmspell-cell";

/** It shows no editor. A notebook that the user has opened as text stays so. */
export async function loadNotebook(uri: Uri): Promise<void> {
  const isText = workspace.textDocuments.some((one) => one.uri.toString() === uri.toString());
  if (/\.ipynb$/i.test(uri.path) && !isText) await workspace.openNotebookDocument(uri).then(undefined, () => {});
}

/**
 * VS Code's preview shows the edits of all cells of a notebook in the text of one. So it gets a copy of each cell, and
 * what the user has applied there is carried over.
 */
export async function applyToCells<T>({ edit }: ApplyWorkspaceEditParams, apply: () => Promise<T>): Promise<T> {
  const cells = workspace.notebookDocuments.flatMap((notebook) => notebook.getCells());
  const pairs = ((edit.changeAnnotations && (edit.documentChanges as TextDocumentEdit[])) ?? []).flatMap((change) => {
    const cell = cells.find(({ document }) => document.uri.toString() === change.textDocument.uri);
    if (!cell) return [];
    const path = `${cell.notebook.uri.path}, cell ${cell.index + 1}`;
    const copy = Uri.from({ scheme: COPY_SCHEME, path, query: randomUUID() });
    change.textDocument = { uri: copy.toString(), version: null };
    return [{ cell, copy, text: cell.document.getText() }];
  });
  const provider = workspace.registerTextDocumentContentProvider(COPY_SCHEME, {
    provideTextDocumentContent: (uri) => pairs.find(({ copy }) => copy.query === uri.query)?.text,
  });
  const copies = await Promise.all(pairs.map(({ copy }) => workspace.openTextDocument(copy)));
  const result = await apply().finally(() => provider.dispose());
  const changed = pairs.filter(({ text }, index) => copies[index].getText() !== text);
  if (changed.some(({ cell, text }) => cell.document.getText() !== text))
    throw new Error("A notebook was edited during the review, so its corrections were not made.");
  const carried = new WorkspaceEdit();
  for (const pair of changed)
    carried.replace(
      pair.cell.document.uri,
      new Range(0, 0, pair.cell.document.lineCount, 0),
      copies[pairs.indexOf(pair)].getText(),
    );
  await workspace.applyEdit(carried, { isRefactoring: true });
  // A notebook without an editor would keep its changes where nobody sees or saves them.
  for (const notebook of new Set(changed.map(({ cell }) => cell.notebook)))
    await window.showNotebookDocument(notebook, { preview: false, preserveFocus: true });
  return result;
}
