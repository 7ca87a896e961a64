import type { TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { Settings } from "../api/project/settings.ts";
import { type Format, formatOfDocument, formatOfScript } from "../core/prose/formats.ts";
import type { Reader } from "../core/prose/prose.ts";
import type { Rules } from "../core/rules.ts";
import { difference, type Replacement } from "../core/span.ts";
import { toSpan } from "./positions.ts";
import { Reading } from "./reading.ts";
import { type Underline, Underlines } from "./underlines.ts";

/** How a document is to be checked. */
export interface Setup {
  readonly isChecked: boolean;
  readonly settings: Settings;
  readonly rules: Rules;
}

/** Some editors send a few keystrokes as one change. */
const MOST_TYPED_AT_ONCE = 3;
/** A longer change is pasted, and all of it is wanted at once. */
const LONGEST_WRITTEN = 200;

/** A document in the editor. */
export class OpenDocument {
  readonly text: TextDocument;
  readonly reading = new Reading();
  readonly underlines = new Underlines();
  /** Where the last edit was. */
  focus = 0;
  /** The end of a word that is still being typed. */
  typingAt?: number;
  /** Whether it was edited a moment ago, so that the neural model should be given time before another speaks. */
  isJustEdited = false;
  /** Whether the user is writing in it, so that another edit is likely to come soon. */
  isBeingWritten = false;
  /** Whether it was saved, or the user asked for the neural model, since the last edit. Opening counts as saving. */
  occasion?: "save" | "request" = "save";
  /** Unset if the document has never been saved. */
  readonly path?: string;
  /** Unset if it is of no known kind, and is not checked. */
  readonly format?: Format;
  /** Unset until the format's code is loaded. */
  reader?: Reader;
  /** Unset until the editor has told its settings. */
  setup?: Setup;
  /** The `anchorKey` of each finding that was ignored while it had no path. */
  readonly ignored = new Set<string>();

  constructor({ uri, languageId, version, text }: TextDocumentItem) {
    this.text = TextDocument.create(uri, languageId, version, text);
    this.path = pathOf(uri);
    this.format = formatOfDocument(languageId, URI.parse(uri).path) ?? formatOfScript(text);
  }

  /** Those that the user sees. */
  get findings(): readonly Underline[] {
    const { typingAt } = this;
    const { all } = this.underlines;
    const isApostrophe = typingAt !== undefined && /['’]/.test(this.text.getText().charAt(typingAt - 1));
    return typingAt === undefined
      ? all
      : all.filter(({ start, end }) => !(start < typingAt && typingAt <= end + Number(isApostrophe)));
  }

  edit(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    for (const change of changes) {
      const before = this.text.getText();
      const span =
        "range" in change && change.range ? toSpan(this.text, change.range) : { start: 0, end: before.length };
      // Some editors send whole lines, or the whole text, for one keystroke.
      const { start, end, text } = difference(before.slice(span.start, span.end), change.text);
      TextDocument.update(this.text, [change], version);
      if (start === end && text === "") continue;
      const replacement = { start: span.start + start, end: span.start + end, text };
      this.underlines.shift(replacement, before);
      this.focus = replacement.start;
      this.isBeingWritten = changes.length === 1 && text.length <= LONGEST_WRITTEN;
      // A quick fix replaces its whole word, even if only the last letter differs.
      const isFix =
        "range" in change && change.text !== "" && /^[\p{L}'’ ]+$/u.test(before.slice(span.start, span.end));
      this.typingAt = isFix ? undefined : wordEndTyped(replacement, this.text.getText());
    }
    TextDocument.update(this.text, [], version);
    this.reading.latest = undefined;
    this.occasion = undefined;
    this.isJustEdited = true;
  }

  /** With `mayBePart`, a long document is read only around its edits, where that can be done. */
  read(mayBePart: boolean): void {
    const { reader, setup, reading } = this;
    if (setup && !setup.isChecked) reading.clear();
    if (!setup?.isChecked || !reader) return;
    const source = this.text.getText();
    if (!mayBePart || !reading.readChanges(source, reader, setup.rules)) reading.readWhole(source, reader, setup.rules);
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

/** The path of a URI that stands for a file on this machine. */
export function pathOf(uri: unknown): string | undefined {
  return typeof uri === "string" && uri.startsWith("file:") ? URI.parse(uri).fsPath : undefined;
}
