import type { TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { readerOf } from "../../api/engine/check-document.ts";
import type { Engine } from "../../api/engine/engine.ts";
import { difference, type Replacement } from "../../core/span.ts";
import { toSpan } from "../protocol/positions.ts";
import { fileOf, ownerOf } from "../protocol/uris.ts";
import { type Omission, omissionIn } from "./omission.ts";
import { type Parse, parseChanges, parseWhole, type WholeParse } from "./parse.ts";
import type { Setup } from "./setup.ts";
import { type Underline, Underlines } from "./underlines.ts";

/** A document's life, as docs/architecture.md describes it. An edit leads from any state to `edited`. */
export type State = "edited" | "typing" | "paused" | "idle" | "closed";

/** The state that follows when no edit comes for so many milliseconds. */
const AFTER: Partial<Record<State, readonly [number, State]>> = {
  edited: [10, "typing"],
  typing: [500, "paused"],
  paused: [2000, "idle"],
};
/** Some editors send a few keystrokes as one change. */
const MOST_TYPED_AT_ONCE = 3;
/** A longer change is pasted, and the user wants all of it checked at once. */
const LONGEST_TYPED = 200;

/** A document in the editor. It parses itself, and calls `onChange` whenever its state or its parse has changed. */
export class OpenDocument {
  readonly text: TextDocument;
  /** Unset unless it is a file on this machine. */
  readonly path?: string;
  /** The file whose project it belongs to, if any. */
  readonly owner?: string;
  readonly underlines = new Underlines();
  /** The `anchorKey` of each finding that was ignored while it had no path. */
  readonly ignored = new Set<string>();
  state: State = "idle";
  /** Unset until the editor has told its settings. */
  setup?: Setup;
  /** Of the current text and set-up. Unset while that is being parsed, and if it is not checked. */
  parse?: Parse;
  /** As of the last whole parse. */
  omission?: Omission;
  /** Why it could not be parsed. */
  failure?: string;
  /** Where the last edit was. */
  focus = 0;
  /** Whether it was saved, or the user asked for the neural model, since the last edit. Opening counts as saving. */
  occasion?: "save" | "request" = "save";
  readonly #engine: Engine;
  readonly #onChange: () => void;
  #timer?: NodeJS.Timeout;
  #whole?: WholeParse;
  #parsing?: AbortController;
  /** The end of a word that is still being typed. */
  #typingAt?: number;
  #wasTyped = false;

  constructor({ uri, languageId, version, text }: TextDocumentItem, engine: Engine, onChange: () => void) {
    this.text = TextDocument.create(uri, languageId, version, text);
    this.path = fileOf(uri);
    this.owner = ownerOf(uri);
    this.#engine = engine;
    this.#onChange = onChange;
  }

  get isSkipped(): boolean {
    return this.setup?.skipped !== undefined || this.failure !== undefined;
  }

  get isJustEdited(): boolean {
    return this.state === "edited" || this.state === "typing";
  }

  /** Whether another edit is likely to come soon. */
  get isBeingWritten(): boolean {
    return this.#wasTyped && this.state !== "idle";
  }

  /** Those that the user sees, which leaves out a word that is being typed. */
  get findings(): readonly Underline[] {
    const [cursor, { all }] = [this.#typingAt, this.underlines];
    if (cursor === undefined || this.state === "idle") return all;
    const wordEnd = /['’]/.test(this.text.getText().charAt(cursor - 1)) ? cursor - 1 : cursor;
    return all.filter(({ start, end }) => !(start < cursor && wordEnd <= end));
  }

  setUp(setup: Setup): void {
    this.setup = setup;
    this.#forgetParse();
    void this.#parseWhole();
    // A part is parsed by the preferences of the whole, which have changed.
    this.#whole = undefined;
    this.#onChange();
  }

  edit(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    for (const change of changes) this.#apply(change, version, changes.length === 1);
    TextDocument.update(this.text, [], version);
    this.occasion = undefined;
    this.#forgetParse();
    this.#enter("edited");
  }

  /** The user has saved it, or waits for its findings. */
  finish(occasion: "save" | "request"): void {
    if (this.occasion !== "request") this.occasion = occasion;
    this.#enter("idle");
  }

  close(): void {
    this.#forgetParse();
    this.#enter("closed");
  }

  #enter(state: State): void {
    this.state = state;
    clearTimeout(this.#timer);
    const next = AFTER[state];
    if (next) this.#timer = setTimeout(() => this.#enter(next[1]), next[0]);
    if (state === "typing" && !this.#parsing && !this.parse && this.#whole)
      this.parse = this.#parseChanges(this.#whole);
    const lacksParse = state === "typing" ? !this.parse : !this.parse || this.parse.part !== undefined;
    if (lacksParse && state !== "edited" && state !== "closed") void this.#parseWhole();
    this.#onChange();
  }

  /** A failure is reported by the whole parse that follows. */
  #parseChanges(whole: WholeParse): Parse | undefined {
    try {
      return parseChanges(this.text.getText(), whole);
    } catch {
      return undefined;
    }
  }

  async #parseWhole(): Promise<void> {
    const { setup } = this;
    if (!setup?.format || this.isSkipped || this.#parsing) return;
    this.#parsing = new AbortController();
    const { signal } = this.#parsing;
    const options = { preferences: setup.preferences, earlier: this.#whole?.prose, signal };
    const outcome = await readerOf(setup.format)
      .then((reader) => parseWhole(this.#engine, this.text.getText(), reader, options))
      .catch((error: Error) => error);
    if (signal.aborted) return;
    this.#parsing = undefined;
    if (outcome instanceof Error) this.failure = outcome.message;
    this.parse = this.#whole = outcome instanceof Error ? undefined : outcome;
    this.omission = this.parse && omissionIn(this.parse.prose, this.text);
    this.#onChange();
  }

  #forgetParse(): void {
    this.#parsing?.abort();
    this.#parsing = this.parse = this.failure = undefined;
  }

  #apply(change: TextDocumentContentChangeEvent, version: number, isAlone: boolean): void {
    const before = this.text.getText();
    const span = "range" in change && change.range ? toSpan(this.text, change.range) : { start: 0, end: before.length };
    const replaced = before.slice(span.start, span.end);
    // Some editors send whole lines, or the whole text, for one keystroke.
    const { start, end, text } = difference(replaced, change.text);
    TextDocument.update(this.text, [change], version);
    if (start === end && text === "") return;
    const replacement = { start: span.start + start, end: span.start + end, text };
    this.underlines.shift(replacement, before);
    this.focus = replacement.start;
    this.#wasTyped = isAlone && text.length <= LONGEST_TYPED;
    // A quick fix replaces its whole word, even if only the last letter differs.
    const isFix = "range" in change && change.text !== "" && /^[\p{L}'’ ]+$/u.test(replaced);
    this.#typingAt = isFix ? undefined : wordEndTyped(replacement, this.text.getText());
  }
}

/** Where the cursor is, if a change typed or rubbed out letters at the end of a word. */
function wordEndTyped({ start, end, text }: Replacement, after: string): number | undefined {
  const cursor = start + text.length;
  const isKeystroke = (start === end || text === "") && end - start + text.length <= MOST_TYPED_AT_ONCE;
  const endsWord =
    /\p{L}[\p{M}'’]?$/u.test(after.slice(Math.max(0, cursor - 2), cursor)) && !/\p{L}/u.test(after.charAt(cursor));
  return isKeystroke && endsWord ? cursor : undefined;
}
