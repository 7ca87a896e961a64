// The server's findings as CodeMirror's diagnostics, and what the user can do with one.
import { isolateHistory } from "@codemirror/commands";
import { type Action, type Diagnostic, forEachDiagnostic, linter, setDiagnostics } from "@codemirror/lint";
import { ChangeSet, type EditorState, type Extension, StateEffect } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { describeFinding, type Finding } from "../../core/finding.ts";
import { draft, draftSetBy, post, setDraft } from "./draft.ts";
import { element, show, showError } from "./elements.ts";

type Placed = { finding: Finding; from: number; to: number; suggestions: string[] };
export type Underline = Diagnostic & { readonly placed: Placed; readonly typed: string };
type Act = (view: EditorView, underline: Underline) => void;

export const checkAgain = StateEffect.define<null>().of(null);
export const isSure = ({ placed }: Underline): boolean => placed.finding.sure && placed.suggestions.length > 0;
let checking = new AbortController();

/** Where they are now, without those that have been dismissed or edited since the check. */
export function underlines(state: EditorState): Underline[] {
  const [all, { dismissed }] = [[] as Underline[], state.field(draft)];
  forEachDiagnostic(state, (one, from, to) => all.push({ ...(one as Underline), from, to }));
  return all.filter(({ from, to, typed }) => state.sliceDoc(from, to) === typed && !dismissed.includes(from));
}

async function check(view: EditorView): Promise<Diagnostic[]> {
  const [{ state }, { file, kept, dismissed }] = [view, view.state.field(draft)];
  checking.abort();
  checking = new AbortController();
  const { signal } = checking;
  element("results").ariaBusy = "true";
  const reply: { findings?: Placed[]; notices: string[] } = await post("read", { file, text: `${state.doc}` }, signal)
    .then((response) => response.json())
    .catch(({ message }) => ({ notices: [`The text was not checked. ${message}`] }));
  if (signal.aborted) return underlines(view.state);
  element("results").ariaBusy = "false";
  show("notices", reply.notices.join("\n"));
  const changes = kept.map(({ from, to, replacement }) => ({ from, to, insert: replacement }));
  const made = ChangeSet.of(changes, Number.MAX_SAFE_INTEGER);
  const found = reply.findings?.flatMap((placed) => {
    const [from, to] = [made.mapPos(placed.from, 1), made.mapPos(placed.to, -1)];
    if (dismissed.includes(from) || kept.some((one) => one.from < placed.to && placed.from < one.to)) return [];
    const [message, actions] = [describeFinding(placed.finding), actionsOf(placed)];
    return { from, to, message, actions, severity: "error" as const, placed, typed: state.sliceDoc(from, to) };
  });
  return found ?? underlines(view.state);
}

function actionsOf(placed: Placed): Action[] {
  const acts = placed.suggestions.map((text, at): [string, Act] => [
    text || "Remove",
    (view, one) => accept(view, [one], at),
  ]);
  acts.push(["Dismiss", dismiss]);
  if (placed.finding.unknownWord) acts.push(["Add word", addWord]);
  return acts.map(([name, act]) => ({ name, apply: (view) => void actOn(view, act, placed) }));
}

/** On a finding, or else on the one at the cursor. */
export function actOn(view: EditorView, act: Act, placed?: Placed): boolean {
  const { head } = view.state.selection.main;
  const one = underlines(view.state).find((it) => (placed ? it.placed === placed : it.from <= head && head <= it.to));
  if (one) act(view, one);
  view.dispatch(setDiagnostics(view.state, underlines(view.state)));
  return one !== undefined;
}

/** It is one step for undo, however many there are. */
export function accept(view: EditorView, chosen: readonly Underline[], choice = 0): void {
  const fixes = chosen.filter(({ placed }) => choice in placed.suggestions);
  const changes = fixes.map(({ from, to, placed }) => ({ from, to, insert: placed.suggestions[choice] }));
  const now = view.state.update({ changes }).state.field(draft);
  const added = fixes.map(({ placed }) => ({ ...placed, replacement: placed.suggestions[choice] }));
  const effects = setDraft.of({ ...now, kept: now.file?.isArchive ? [...now.kept, ...added] : [] });
  if (fixes[0]) view.dispatch({ changes, effects, annotations: isolateHistory.of("full") });
}

const dismiss: Act = (view, { from }) => {
  const now = view.state.field(draft);
  view.dispatch({ effects: setDraft.of({ ...now, dismissed: [...now.dismissed, from] }) });
};

const addWord: Act = (view, { placed }) => {
  const text = placed.finding.unknownWord;
  if (text) post("word", { text }).then(() => view.dispatch({ effects: checkAgain }), showError);
};

export const findings: Extension = [
  linter(check, {
    delay: 300,
    needsRefresh: ({ transactions }) => transactions.some((one) => one.effects.includes(checkAgain) || draftSetBy(one)),
  }),
  keymap.of([
    { key: "Ctrl-Enter", run: (view) => actOn(view, (_, one) => accept(view, [one])) },
    { key: "Ctrl-.", run: (view) => actOn(view, dismiss) },
    { key: "Ctrl-Shift-Enter", run: (view) => actOn(view, addWord) },
  ]),
];
