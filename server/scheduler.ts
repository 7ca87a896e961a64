import { EventEmitter } from "node:events";
import type { InstallProgress } from "../models/hub/install.ts";
import type { ModelChoice } from "../workspace/models.ts";
import { Engines } from "./engines.ts";
import type { OpenDocument } from "./open-document.ts";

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
  #choice?: ModelChoice;
  #engines?: Engines;

  find(uri: string): OpenDocument | undefined {
    return this.#documents.find(({ text }) => text.uri === uri);
  }

  /** Nothing is checked before the first call, so that a model the user has turned off is never downloaded. */
  use(choice: ModelChoice): void {
    if (choice.model !== this.#choice?.model || choice.channel !== this.#choice.channel) this.stop();
    this.#choice = choice;
    this.#resume(this.#documents);
  }

  open(document: OpenDocument): void {
    this.close(document.text.uri);
    this.prefer(document);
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
    const lane = this.#engines?.main;
    const waiting = document.prose?.windows.filter((window) => !lane?.has(window)).length ?? 1;
    return Math.max(waiting, Number(this.#unreported.has(document)));
  }

  stop(): void {
    this.#engines?.close();
    this.#engines = undefined;
  }

  #read(document: OpenDocument): void {
    try {
      document.read();
    } catch (error) {
      this.emit("problem", `${document.text.uri} could not be read: ${(error as Error).message}`);
    }
    this.#keys.set(document, new Set(document.prose?.windows.map(({ key }) => key)));
    this.#resume([document]);
  }

  #resume(changed: readonly OpenDocument[]): void {
    if (this.#choice && this.#documents.length > 0) {
      this.#engines ??= new Engines(this.#choice, {
        documents: () => this.#documents,
        onResult: (key) => this.#reportSoon(this.#documents.filter((document) => this.#keys.get(document)?.has(key))),
        onChange: () => this.#resume(this.#documents),
        onProblem: (message) => this.emit("problem", message),
      });
    }
    this.#engines?.wake([...this.#keys.values()].flatMap((keys) => [...keys]));
    this.#reportSoon(changed);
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
    const engines = this.#engines;
    if (!engines) return;
    const changed = [...this.#unreported];
    this.#unreported.clear();
    for (const document of changed.filter(({ prose }) => prose)) {
      document.refresh(engines.main.findingsOf, engines.embedded.findingsOf);
      this.emit("findings", document);
    }
    this.#lastReport = performance.now();
    const { modelInUse, main, installing, problem } = engines;
    const pending = this.#documents.reduce((sum, document) => sum + this.pendingIn(document), 0);
    this.emit("status", { model: modelInUse, pending, scored: main.scored, installing, problem });
  }
}
