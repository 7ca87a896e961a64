import type { TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { readerOf } from "../../api/engine/check-document.ts";
import type { Engine } from "../../api/engine/engine.ts";
import type { ModelChain } from "../../api/engine/model-chain.ts";
import { NGRAM_MODEL } from "../../api/engine/model-choice.ts";
import type { ProseDocument } from "../../core/document/document.ts";
import type { Reader } from "../../core/prose/prose.ts";
import { difference, type Replacement } from "../../core/span.ts";
import { toSpan } from "../protocol/positions.ts";
import { fileOf, ownerOf } from "../protocol/uris.ts";
import { type Parse, parseChanges } from "./parse.ts";
import { type Remarks, remarksOn } from "./remarks.ts";
import type { Setup } from "./setup.ts";
import { type Underline, Underlines } from "./underlines.ts";
import { WindowResults } from "./window-results.ts";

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
/** Reads the edits until the setting `runModel` lets a network run. */
export const BETWEEN_RUNS = { model: NGRAM_MODEL, cache: false };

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
  /** Of the current text and set-up. Unset until the results that were known have been found again for it. */
  parse?: Parse;
  /** Unset if it is skipped or closed. */
  results?: WindowResults;
  /** As of the last whole parse. */
  remarks?: Remarks;
  /** Why it could not be parsed. */
  failure?: string;
  /** Where the last edit was. */
  focus = 0;
  /** Whether it was saved, or the user asked for the neural model, since the last edit. Opening counts as saving. */
  occasion?: "save" | "request" = "save";
  readonly #engine: Engine;
  readonly #onChange: () => void;
  #timer?: NodeJS.Timeout;
  #whole?: ProseDocument;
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

  /** The models that read it now. */
  get chain(): ModelChain | undefined {
    return this.#isHeldBack() ? this.#engine.modelsFor(BETWEEN_RUNS) : this.results?.chosen;
  }

  /** The one whose findings it shows. */
  get model(): string | undefined {
    const isFinal = !this.#isHeldBack() || this.parse?.allWindows.every((one) => this.results?.of(one)?.isFinal);
    return (isFinal ? this.results?.chosen : this.chain)?.active.name;
  }

  /** Why it, or a part of it, could not be checked. */
  get problem(): string | undefined {
    const results = this.parse?.allWindows.map((one) => this.results?.of(one)?.result);
    return this.failure ?? results?.find((result) => result instanceof Error)?.message;
  }

  setUp(setup: Setup): void {
    this.setup = setup;
    const chosen = setup.skipped ? undefined : this.#engine.modelsFor(setup.settings);
    if (chosen !== this.results?.chosen) this.results = chosen && new WindowResults(chosen, () => this.#isHeldBack());
    // A part is parsed by the preferences of the whole, which have changed.
    const earlier = this.#whole;
    this.#whole = undefined;
    if (setup.skipped) this.remarks = undefined;
    this.#forgetParse();
    void this.#parse(earlier);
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
    this.results = undefined;
    this.#forgetParse();
    this.#enter("closed");
  }

  /** Whether the setting `runModel` keeps the chosen network from reading it. */
  #isHeldBack(): boolean {
    const when = this.setup?.settings.runModel;
    const isDue = when === "typing" || this.occasion === when || this.occasion === "request";
    return !isDue && this.results?.chosen.active.runsNetwork === true;
  }

  #enter(state: State): void {
    this.state = state;
    clearTimeout(this.#timer);
    const next = AFTER[state];
    if (next) this.#timer = setTimeout(() => this.#enter(next[1]), next[0]);
    this.#parseIfDue();
    this.#onChange();
  }

  #parseIfDue(): void {
    const isEnough = this.state === "typing" ? this.parse : this.parse && !this.parse.part;
    if (!isEnough && this.state !== "edited") void this.#parse(this.#whole);
  }

  async #parse(earlier: ProseDocument | undefined): Promise<void> {
    const { setup, results, text } = this;
    if (!setup?.format || !results || this.isSkipped || this.#parsing) return;
    this.#parsing = new AbortController();
    const { signal } = this.#parsing;
    try {
      const reader = await readerOf(setup.format);
      signal.throwIfAborted();
      let parse = this.#parseChanges(reader);
      if (!parse) {
        const prose = await this.#engine.parse(text.getText(), reader, {
          preferences: setup.preferences,
          earlier,
          signal,
        });
        signal.throwIfAborted();
        parse = { prose, allWindows: prose.windows };
        this.#whole = prose;
        this.remarks = remarksOn(prose, text);
      }
      await results.recall(parse, this.#engine.pause, signal);
      signal.throwIfAborted();
      this.parse = parse;
    } catch (error) {
      if (signal.aborted) return;
      this.failure = (error as Error).message;
      this.parse = this.#whole = this.remarks = undefined;
    }
    this.#parsing = undefined;
    this.#parseIfDue();
    this.#onChange();
  }

  /** A failure is reported by the whole parse that follows. */
  #parseChanges(reader: Reader): Parse | undefined {
    try {
      return this.state === "typing" && this.#whole
        ? parseChanges(this.text.getText(), this.#whole, reader)
        : undefined;
    } catch {
      return undefined;
    }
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
