// The text with what belongs to it. Undo and a reload restore them together.
import { invertedEffects } from "@codemirror/commands";
import { type EditorState, MapMode, StateEffect, StateField, type Transaction } from "@codemirror/state";
import type { Finding } from "../../core/finding.ts";

export interface Draft {
  readonly file?: { name: string; bytes: ArrayBuffer; encoding?: string; isArchive?: boolean };
  /** Where the dismissed findings begin. */
  readonly dismissed: readonly number[];
  /** The changes to an archive, by their places in its text as it was opened. */
  readonly kept: readonly { finding: Finding; replacement: string; from: number; to: number }[];
}
type Sent = Partial<Draft> & { readonly text?: string };

export const EMPTY: Draft = { dismissed: [], kept: [] };
export const saved: Sent & { name?: string } = JSON.parse(sessionStorage.getItem("draft") ?? "{}");
export const setDraft = StateEffect.define<Draft>();
export const draftSetBy = ({ effects }: Transaction): Draft | undefined =>
  effects.find((one) => one.is(setDraft))?.value;

export const draft = StateField.define<Draft>({
  // A new visit in the same tab has the text, but not the file.
  create: () => ({ ...EMPTY, ...saved, ...(history.state?.name === saved.name ? { file: history.state } : EMPTY) }),
  update(value, change) {
    const dismissed = value.dismissed.flatMap((at) => change.changes.mapPos(at, 1, MapMode.TrackAfter) ?? []);
    return draftSetBy(change) ?? { ...value, dismissed };
  },
  provide: (field) => invertedEffects.of((one) => (draftSetBy(one) ? [setDraft.of(one.startState.field(field))] : [])),
});

/** Both stores belong to the tab and end with it. The history has room for a file, but is too slow for each key. */
export function saveDraft(state: EditorState, before: EditorState): void {
  const { file, ...rest } = state.field(draft);
  if (file !== before.field(draft).file) history.replaceState(file, "");
  sessionStorage.setItem("draft", JSON.stringify({ ...rest, name: file?.name, text: state.doc.toString() }));
}

export async function post(action: string, { file, text, kept }: Sent = {}, signal?: AbortSignal): Promise<Response> {
  const body = new FormData();
  body.set("request", JSON.stringify({ text, kept, name: file?.name, encoding: file?.encoding }));
  body.set("file", new Blob(file ? [file.bytes] : []));
  const response = await fetch(`/page/${action}`, { method: "POST", body, signal });
  if (!response.ok) throw new Error((await response.text()).replace(/^Error: /, file ? `${file.name}: ` : ""));
  return response;
}
