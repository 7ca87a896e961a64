import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { nextDiagnostic, previousDiagnostic, setDiagnostics, setDiagnosticsEffect } from "@codemirror/lint";
import { EditorState, type Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder, type ViewUpdate } from "@codemirror/view";
import { type Draft, draft, draftSetBy, EMPTY, post, saveDraft, saved, setDraft } from "./draft.ts";
import { element, show, showError } from "./elements.ts";
import { accept, checkAgain, findings, isSure, underlines } from "./findings.ts";
import { showList } from "./list.ts";

const STATUS_MS = 1500;
const GONE = 'The server has gone, so nothing is checked. Your text is still here; run "nlmspell serve" again.';
const [picker, encodings] = [element<HTMLInputElement>("file"), element<HTMLSelectElement>("encoding")];

const view = new EditorView({
  parent: element("editor"),
  doc: saved.text,
  extensions: [
    [draft, findings, history(), EditorView.lineWrapping, placeholder("Type or paste your text, or drop a file here.")],
    keymap.of([{ key: "F8", run: nextDiagnostic, shift: previousDiagnostic }, ...defaultKeymap, ...historyKeymap]),
    EditorView.contentAttributes.of({ "aria-label": "Your text" }),
    // Its own handler would put a dropped file's bytes into the text.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files[0]) }),
    EditorState.changeFilter.of((change) => !change.docChanged || mayChange(change)),
    EditorView.updateListener.of(onUpdate),
  ],
});

function mayChange(change: Transaction): boolean {
  const isLocked = change.startState.field(draft).file?.isArchive && !draftSetBy(change);
  show("message", isLocked ? 'This kind of file takes only the suggested changes. To type, choose "New".' : "");
  return !isLocked;
}

function onUpdate({ state, startState, transactions }: ViewUpdate): void {
  if (transactions.some(({ effects }) => effects.some((effect) => effect.is(setDiagnosticsEffect)))) showList(view);
  show("name", state.field(draft).file?.name ?? "");
  try {
    if (transactions.some((one) => one.docChanged || draftSetBy(one))) saveDraft(state, startState);
  } catch {
    show("message", "The browser has no room to keep this text, so a reload would lose it.");
  }
}

/** Undo brings back what was there before. */
function replaceAll(insert: string, file?: Draft["file"]): void {
  const changes = { from: 0, to: view.state.doc.length, insert };
  view.dispatch({ changes, effects: setDraft.of({ ...EMPTY, file }), annotations: isolateHistory.of("full") });
  view.dispatch(setDiagnostics(view.state, []));
  view.focus();
}

async function open(chosen: File, encoding?: string): Promise<void> {
  const file = { name: chosen.name, bytes: await chosen.arrayBuffer(), encoding };
  Object.assign(encodings, { hidden: true, value: "", onchange: () => open(chosen, encodings.value) });
  try {
    const { text, isArchive } = await (await post("read", { file })).json();
    replaceAll(text, { ...file, isArchive });
  } catch (error) {
    encodings.hidden = !`${error}`.includes("--encoding");
    show("message", (error as Error).message.replace("--encoding", "the list below"));
  }
}

async function download(): Promise<void> {
  const { file, kept } = view.state.field(draft);
  const href = URL.createObjectURL(await (await post("save", { file, kept, text: `${view.state.doc}` })).blob());
  const name = file?.isArchive ? file.name.replace(/\.\w+$/, ".checked$&") : (file?.name ?? "text.txt");
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The text is checked again when another model, or the server, has come. */
async function watchServer(lastModel?: string): Promise<void> {
  const {
    model = "",
    installing,
    problem = "",
  } = await post("status")
    .then((response) => response.json())
    .catch((error) => ({ problem: error instanceof TypeError ? GONE : error.message }));
  show("server", installing ? `${installing.message}: ${installing.percent}%` : problem);
  if (model && model !== (lastModel ?? model)) view.dispatch({ effects: checkAgain });
  setTimeout(() => void watchServer(model), STATUS_MS);
}

function openFirst(files?: FileList | null): boolean {
  if (files?.[0]) void open(files[0]);
  picker.value = "";
  return !files?.[0];
}

picker.onchange = () => openFirst(picker.files);
document.ondragover = (event) => !event.dataTransfer?.types.includes("Files");
document.ondrop = (event) => openFirst(event.dataTransfer?.files);
element("findings").onkeydown = ({ key, ctrlKey, metaKey }) => void (key === "z" && (ctrlKey || metaKey) && undo(view));
element("new").onclick = () => replaceAll("");
element("open").onclick = () => picker.click();
element("undo").onclick = () => undo(view);
element("fix").onclick = () => accept(view, underlines(view.state).filter(isSure));
element("copy").onclick = () =>
  navigator.clipboard.writeText(`${view.state.doc}`).then(() => show("message", "Copied."), showError);
element("download").onclick = () => download().catch(showError);
view.focus();
void watchServer();
