import { EventEmitter } from "node:events";
import { readerOf } from "../api/engine/check-document.ts";
import { DEFAULT_MODEL, FALLBACK_MODEL } from "../api/engine/models.ts";
import { Engines, type EnginesChoice } from "./engines.ts";
import type { NeuralEngine } from "./neural-engine.ts";
import type { OpenDocument, Setup } from "./open-document.ts";
import { Pauses } from "./pauses.ts";
import type { Status } from "./status.ts";

interface Events {
  findings: [document: OpenDocument];
  /** Follows the findings that it accounts for. */
  status: [status: Status];
  problem: [message: string];
}

/** While a long document is being read, findings go out this often. */
const REPORT_INTERVAL_MS = 200;

/** Decides when documents are read again and when their findings are reported. */
export class Scheduler extends EventEmitter<Events> {
  /** The most recently touched first. */
  #documents: OpenDocument[] = [];
  /** The keys of each document's windows, and of its choice of model. */
  readonly #keys = new Map<OpenDocument, { readonly windows: ReadonlySet<string>; readonly choice?: string }>();
  readonly #pauses = new Pauses();
  readonly #unreported = new Set<OpenDocument>();
  #report?: NodeJS.Timeout;
  /** Documents of different projects may use different models. */
  readonly #engines = new Map<string, Engines>();

  get documents(): readonly OpenDocument[] {
    return this.#documents;
  }

  get neuralEngines(): NeuralEngine[] {
    return [...this.#engines.values()].flatMap(({ neural }) => neural ?? []);
  }

  find(uri: unknown): OpenDocument | undefined {
    return this.#documents.find(({ text }) => text.uri === uri);
  }

  open(document: OpenDocument): void {
    this.close(document.text.uri);
    this.#prefer(document);
    const opening = document.format && readerOf(document.format);
    opening?.then(
      (reader) => {
        document.reader = reader;
        this.#read(document);
      },
      (error: Error) => {
        this.emit("problem", `${document.text.uri} cannot be checked: ${error.message}`);
        this.close(document.text.uri);
      },
    );
  }

  /** No document is checked before this call, so that a model the user has turned off is never downloaded. */
  setUp(document: OpenDocument, setup: Setup): void {
    document.setup = setup;
    this.#read(document);
  }

  edited(document: OpenDocument): void {
    this.#prefer(document);
    this.#pauses.cancel(document);
    this.#pauses.after("read", document, () => this.#read(document, true));
    this.#pauses.after("preview", document, () => {
      document.isJustEdited = false;
      if (this.#enginesOf(document)?.waitingIn(document).length) this.#resume([document]);
    });
    this.#pauses.after("writingEnd", document, () => {
      const isWaiting = this.#documents.some((other) => this.pendingIn(other) > 0);
      Object.assign(document, { typingAt: undefined, isBeingWritten: false });
      if (isWaiting) this.#resume([document]);
    });
  }

  /** The user has saved a document, or waits for its findings. */
  finish(document: OpenDocument, occasion: "save" | "request"): void {
    this.#prefer(document);
    this.#pauses.cancel(document);
    Object.assign(document, {
      occasion: document.occasion === "request" ? "request" : occasion,
      typingAt: undefined,
      isJustEdited: false,
      isBeingWritten: false,
    });
    if (document.reading.latest && !document.reading.latest.part) this.#resume([document]);
    else this.#read(document);
  }

  close(uri: string): void {
    const document = this.find(uri);
    if (!document) return;
    this.#pauses.cancel(document);
    for (const collection of [this.#keys, this.#unreported]) collection.delete(document);
    this.#documents = this.#documents.filter((other) => other !== document);
    this.#resume([]);
  }

  /** The windows that keep a document's findings from being final. An edit that has not been dealt with counts as one. */
  pendingIn(document: OpenDocument): number {
    const { latest } = document.reading;
    const isUnfinished =
      !latest || latest.part !== undefined || this.#unreported.has(document) || isHoldingBack(document);
    return Math.max(Number(isUnfinished), this.#enginesOf(document)?.waitingIn(document).length ?? 0);
  }

  stop(): void {
    for (const document of this.#documents.splice(0)) this.#pauses.cancel(document);
    for (const engines of this.#engines.values()) engines.close();
    this.#engines.clear();
    this.#unreported.clear();
    clearTimeout(this.#report);
  }

  #prefer(document: OpenDocument): void {
    if (this.#documents[0] !== document)
      this.#documents = [document, ...this.#documents.filter((other) => other !== document)];
  }

  #enginesOf(document: OpenDocument): Engines | undefined {
    return this.#engines.get(this.#keys.get(document)?.choice ?? "");
  }

  #read(document: OpenDocument, mayBePart = false): void {
    if (!this.#documents.includes(document)) return;
    try {
      document.read(mayBePart);
    } catch (error) {
      this.emit("problem", `${document.text.uri} is not checked: ${(error as Error).message}`);
    }
    if (document.reading.latest?.part) this.#pauses.after("readWhole", document, () => this.#read(document));
    const choice = choiceOf(document);
    const key = choice && JSON.stringify(choice);
    this.#keys.set(document, {
      choice: key,
      windows: new Set(document.reading.allWindows.map((window) => window.key)),
    });
    if (key && !this.#engines.has(key)) this.#engines.set(key, this.#start(key, choice));
    this.#resume([document]);
  }

  #resume(changed: readonly OpenDocument[]): void {
    const used = new Set([...this.#keys.values()].flatMap(({ choice }) => choice ?? []));
    for (const [key, engines] of this.#engines) {
      // The last model stays loaded for the next document.
      if (used.size > 0 && !used.has(key)) {
        engines.close();
        this.#engines.delete(key);
      } else engines.wake();
    }
    this.#reportSoon(changed, 0);
  }

  #start(key: string, choice: EnginesChoice): Engines {
    const documents = (): OpenDocument[] =>
      this.#documents.filter((document) => this.#keys.get(document)?.choice === key);
    return new Engines(choice, {
      documents,
      onResult: (window) => {
        const changed = documents().filter((document) => this.#keys.get(document)?.windows.has(window));
        // The user is looking at the last edit, or waits for the last window.
        const [front] = changed;
        const isUrgent =
          front &&
          front === this.#documents[0] &&
          (front.isJustEdited || this.#enginesOf(front)?.waitingIn(front).length === 0);
        this.#reportSoon(changed, isUrgent ? 0 : REPORT_INTERVAL_MS);
      },
      onChange: () => this.#resume(documents()),
      onProblem: (message) => this.emit("problem", message),
    });
  }

  #reportSoon(changed: readonly OpenDocument[], delay: number): void {
    for (const document of changed) this.#unreported.add(document);
    if (this.#report && delay > 0) return;
    clearTimeout(this.#report);
    this.#report = setTimeout(() => this.#reportNow(), delay);
  }

  #reportNow(): void {
    this.#report = undefined;
    const changed = [...this.#unreported];
    this.#unreported.clear();
    for (const document of changed) {
      const { latest } = document.reading;
      const sources = this.#enginesOf(document)?.sourcesFor(document) ?? {
        main: () => [],
        preview: () => [],
        isMainExpected: true,
      };
      if (!latest) continue;
      document.underlines.refresh(latest.prose, latest.part, sources);
      this.emit("findings", document);
    }
    const front = this.#documents.find((document) => this.#enginesOf(document));
    const engines = front ? this.#enginesOf(front) : [...this.#engines.values()][0];
    const pending = this.#documents.reduce((sum, document) => sum + this.pendingIn(document), 0);
    this.emit("status", { model: FALLBACK_MODEL, scored: 0, ...engines?.statusIn(front), pending });
  }
}

/** Whether a finding is hidden because its word is still being typed. */
function isHoldingBack({ findings, underlines }: OpenDocument): boolean {
  return findings.length < underlines.all.length;
}

function choiceOf({ setup }: OpenDocument): EnginesChoice | undefined {
  if (!setup?.isChecked) return undefined;
  const { model = DEFAULT_MODEL, channel, runtime, cache } = setup.settings;
  return { model, channel, runtime, cache };
}
