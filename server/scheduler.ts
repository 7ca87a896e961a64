import { EventEmitter } from "node:events";
import type { InstallProgress } from "../models/progress.ts";
import { readerOf } from "../workspace/checker.ts";
import { DEFAULT_MODEL, FALLBACK_MODEL, type ModelChoice } from "../workspace/models.ts";
import { Engines } from "./engines.ts";
import type { OpenDocument, Setup } from "./open-document.ts";

export interface Status {
  readonly model: string;
  /** The windows that are still to be checked. */
  readonly pending: number;
  /** The windows that the chosen model has read since it was chosen. */
  readonly scored: number;
  readonly installing?: InstallProgress;
  readonly problem?: string;
}

interface Events {
  findings: [document: OpenDocument];
  /** Follows the findings that it accounts for. */
  status: [status: Status];
  problem: [message: string];
}

/** A pause in typing. */
const DEBOUNCE_MS = 75;
/** While a long document is being read, findings go out this often. */
const REPORT_INTERVAL_MS = 100;

/** Decides when documents are read again and when their findings are reported. */
export class Scheduler extends EventEmitter<Events> {
  /** The most recently touched first. */
  #documents: OpenDocument[] = [];
  /** The keys of each document's windows as it was last read, whose results must survive its next edit. */
  readonly #keys = new Map<OpenDocument, ReadonlySet<string>>();
  readonly #rereads = new Map<OpenDocument, NodeJS.Timeout>();
  readonly #unreported = new Set<OpenDocument>();
  #report?: NodeJS.Timeout;
  #lastReport = 0;
  /** Documents of different projects may use different models. */
  readonly #engines = new Map<string, Engines>();

  get documents(): readonly OpenDocument[] {
    return this.#documents;
  }

  find(uri: string): OpenDocument | undefined {
    return this.#documents.find(({ text }) => text.uri === uri);
  }

  open(document: OpenDocument): void {
    this.close(document.text.uri);
    this.prefer(document);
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
    this.prefer(document);
    clearTimeout(this.#rereads.get(document));
    this.#rereads.set(
      document,
      setTimeout(() => this.#read(document), DEBOUNCE_MS),
    );
  }

  prefer(document: OpenDocument): void {
    this.#documents = [document, ...this.#documents.filter((other) => other !== document)];
  }

  close(uri: string): void {
    const document = this.find(uri);
    if (!document) return;
    clearTimeout(this.#rereads.get(document));
    for (const collection of [this.#rereads, this.#keys, this.#unreported]) collection.delete(document);
    this.#documents = this.#documents.filter((other) => other !== document);
    this.#resume([]);
  }

  /** The windows that keep a document's findings from being final. An edit that has not been read counts as one. */
  pendingIn(document: OpenDocument): number {
    const lane = this.#enginesOf(document)?.main;
    const waiting = document.prose?.windows.filter((window) => !lane?.has(window)).length ?? 1;
    return Math.max(waiting, Number(this.#unreported.has(document)));
  }

  stop(): void {
    for (const engines of this.#engines.values()) engines.close();
    this.#engines.clear();
  }

  #enginesOf(document: OpenDocument): Engines | undefined {
    return this.#engines.get(keyOf(choiceOf(document)));
  }

  #read(document: OpenDocument): void {
    if (!this.#documents.includes(document)) return;
    try {
      document.read();
    } catch (error) {
      this.emit("problem", `${document.text.uri} could not be read: ${(error as Error).message}`);
    }
    this.#keys.set(document, new Set(document.prose?.windows.map(({ key }) => key)));
    this.#resume([document]);
  }

  #resume(changed: readonly OpenDocument[]): void {
    const choices = new Map(
      this.#documents.flatMap((document) => choiceOf(document) ?? []).map((one) => [keyOf(one), one]),
    );
    for (const [key, choice] of choices) if (!this.#engines.has(key)) this.#engines.set(key, this.#start(key, choice));
    const windowKeys = [...this.#keys.values()].flatMap((keys) => [...keys]);
    for (const [key, engines] of this.#engines) {
      // The last model stays loaded for the next document.
      if (choices.size > 0 && !choices.has(key)) {
        engines.close();
        this.#engines.delete(key);
      } else engines.wake(windowKeys);
    }
    this.#reportSoon(changed);
  }

  #start(key: string, choice: ModelChoice): Engines {
    const documents = (): OpenDocument[] => this.#documents.filter((document) => keyOf(choiceOf(document)) === key);
    return new Engines(choice, {
      documents,
      onResult: (window) => this.#reportSoon(documents().filter((document) => this.#keys.get(document)?.has(window))),
      onChange: () => this.#resume(documents()),
      onProblem: (message) => this.emit("problem", message),
    });
  }

  #reportSoon(changed: readonly OpenDocument[]): void {
    for (const document of changed) this.#unreported.add(document);
    this.#report ??= setTimeout(
      () => this.#reportNow(),
      Math.max(0, this.#lastReport + REPORT_INTERVAL_MS - performance.now()),
    );
  }

  #reportNow(): void {
    this.#report = undefined;
    const changed = [...this.#unreported];
    this.#unreported.clear();
    for (const document of changed.filter(({ prose }) => prose)) {
      const engines = this.#enginesOf(document);
      document.refresh(engines?.main.findingsOf ?? (() => []), engines?.embedded.findingsOf ?? (() => []));
      this.emit("findings", document);
    }
    this.#lastReport = performance.now();
    const engines =
      this.#documents.map((document) => this.#enginesOf(document)).find(Boolean) ?? [...this.#engines.values()][0];
    const model = engines?.modelInUse ?? FALLBACK_MODEL;
    const pending = this.#documents.reduce((sum, document) => sum + this.pendingIn(document), 0);
    this.emit("status", {
      model,
      pending,
      scored: engines?.main.scored ?? 0,
      installing: engines?.installing,
      problem: engines?.problem,
    });
  }
}

function choiceOf({ setup }: OpenDocument): ModelChoice | undefined {
  return setup?.isChecked
    ? { model: setup.settings.model ?? DEFAULT_MODEL, channel: setup.settings.channel }
    : undefined;
}

function keyOf(choice: ModelChoice | undefined): string {
  return `${choice?.model} ${choice?.channel}`;
}
