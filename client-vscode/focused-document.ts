import { CodeAction, CodeActionKind, commands, languages, type TextDocument, window, workspace } from "vscode";

const KIND = CodeActionKind.Empty.append("nlmspell.focus");
const LONGEST_WAIT_MS = 3000;

/**
 * The document that has the cursor. The commit box is never the active editor, and no API says when it has the focus.
 * But VS Code asks for code actions in whichever editor has it, so this makes it ask.
 */
export async function focusedDocument(): Promise<TextDocument | undefined> {
  if (!workspace.textDocuments.some(({ uri }) => uri.scheme === "vscode-scm")) return window.activeTextEditor?.document;
  let onAsked: (document?: TextDocument) => void = () => {};
  const asked = new Promise<TextDocument | undefined>((resolve) => (onAsked = resolve));
  const provider = languages.registerCodeActionsProvider("*", {
    provideCodeActions(document, _, { only }) {
      if (only?.value !== KIND.value) return [];
      // After the answer has gone, since the provider ends with it. The action does nothing, but none would be an error.
      setTimeout(onAsked, 50, document);
      return [new CodeAction("Check spelling", KIND)];
    },
  });
  // A read-only editor asks nothing.
  const timer = setTimeout(onAsked, LONGEST_WAIT_MS);
  void commands.executeCommand("editor.action.codeAction", { kind: KIND.value, apply: "first" });
  return asked.finally(() => {
    clearTimeout(timer);
    provider.dispose();
  });
}
