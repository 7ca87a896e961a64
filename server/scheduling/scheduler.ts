import { EventEmitter, once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import type { Checked, Engine } from "../../api/engine/engine.ts";
import type { ModelChain } from "../../api/engine/model-chain.ts";
import { decodeDocument } from "../../api/files/document-file.ts";
import type { TextFile } from "../../api/files/text-file.ts";
import type { DocumentWindow, ProseDocument } from "../../core/document/document.ts";
import type { Format } from "../../core/prose/formats.ts";
import { assertSize } from "../../core/prose/prose.ts";
import { BETWEEN_RUNS, type OpenDocument } from "../documents/open-document.ts";
import type { OpenDocuments } from "../documents/open-documents.ts";
import type { Setup } from "../documents/setup.ts";
import type { Status } from "../protocol/status.ts";

interface Events {
  /** Its findings, or what it waits for, may have changed. */
  report: [document: OpenDocument];
  /** Follows the reports that it accounts for. */
  status: [status: Status];
  problem: [message: string];
}

type Queue = Generator<[OpenDocument, DocumentWindow], void>;

/** While a long document is being read, findings go out this often. */
const REPORT_INTERVAL_MS = 200;
/** While the user writes, a network reads only within this many characters, so that no edit waits behind other work. */
const NEARBY = 500;

/** Decides which window is read next, and when findings are reported. */
export class Scheduler extends EventEmitter<Events> {
  readonly #engine: Engine;
  readonly #documents: OpenDocuments;
  /** Documents of different projects may use different models. When none is left, its models stay for the next. */
  #used: readonly ModelChain[] = [];
  /** For each chain of models that is at work, the windows that wait for it. */
  readonly #queues = new Map<ModelChain, Queue>();
  /** The models that checked the last closed file. */
  #background?: ModelChain;
  readonly #unreported = new Set<OpenDocument>();
  #report?: NodeJS.Timeout;

  constructor(engine: Engine, documents: OpenDocuments) {
    super();
    this.#engine = engine;
    this.#documents = documents;
    documents.on("change", (document) => this.#update(document));
    this.setMaxListeners(0);
  }

  /** It is about the document that was touched last. */
  get status(): Status {
    const front = this.#documents.all.find(({ results }) => results);
    const chain = front?.results?.chosen ?? this.#background ?? this.#used[0] ?? this.#engine.modelsFor(BETWEEN_RUNS);
    const [chosen] = chain.models;
    return {
      model: front?.model ?? chain.active.name,
      pending: this.#documents.all.reduce((sum, document) => sum + this.pendingIn(document), 0),
      scored: chosen.scored,
      installing: chosen.installing,
      problem: chain.problem,
      isRefused: (chosen.problem && chosen.isRefused) || undefined,
    };
  }

  /** To be called when a model has loaded, failed or come back. */
  modelsChanged(): void {
    this.#wake();
    this.#reportSoon(this.#documents.all, 0);
  }

  /** The windows that keep a document's findings from being final. Any other unfinished work counts as one. */
  pendingIn(document: OpenDocument): number {
    const { findings, underlines, parse, results, setup } = document;
    if (document.isSkipped) return Number(this.#unreported.has(document));
    if (!parse) return 1;
    const isUnfinished =
      parse.part || setup?.awaitsIndex || this.#unreported.has(document) || findings.length < underlines.all.length;
    return Math.max(isUnfinished ? 1 : 0, parse.allWindows.filter((window) => !results?.of(window)).length);
  }

  /** Checks a file that is not open, giving way to the open ones before each window. */
  async checkFile(
    path: string,
    format: Format,
    { preferences, settings }: Pick<Setup, "preferences" | "settings">,
    signal: AbortSignal,
  ): Promise<Checked & { file: TextFile; prose: ProseDocument }> {
    assertSize(statSync(path).size, format.largest);
    const file = await decodeDocument(path, readFileSync(path), format);
    const prose = await this.#engine.parse(file.text, format, { preferences, signal });
    this.#background = this.#engine.modelsFor(settings);
    const checked = await this.#engine.check(prose, settings, { signal, waitForTurn: () => this.whenIdle(signal) });
    return { ...checked, file, prose };
  }

  /** Resolves when no one is writing, and no open document waits for a model. */
  async whenIdle(signal: AbortSignal): Promise<void> {
    await this.#engine.pause();
    while (this.#queues.size > 0 || this.#documents.all.some(({ state }) => state !== "idle"))
      await once(this, "status", { signal });
  }

  #update(document: OpenDocument): void {
    const { parse, state, failure } = document;
    if (failure) this.emit("problem", `${document.text.uri} is not checked: ${failure}`);
    this.#wake();
    // A parse or a result is about to follow, unless it takes long.
    const isEarly = state !== "closed" && !document.isSkipped && !parse;
    this.#reportSoon([document], isEarly ? REPORT_INTERVAL_MS : 0);
  }

  /** Ends the models that no document needs any more, orders the work afresh, and takes it up. */
  #wake(): void {
    const used = new Set(
      this.#documents.all.flatMap(({ results, chain }) => (results && chain ? [results.chosen, chain] : [])),
    );
    if (used.size > 0) {
      if (this.#used.some((chain) => !used.has(chain)))
        this.#engine.keepOnly(this.#background ? [...used, this.#background] : [...used]);
      this.#used = [...used];
    }
    for (const chain of new Set([...used, ...this.#queues.keys()])) {
      const isAtWork = this.#queues.has(chain);
      this.#queues.set(chain, this.#inOrder(chain));
      if (!isAtWork) void this.#run(chain);
    }
  }

  /** Takes the windows to a chain of models, one at a time. */
  async #run(chain: ModelChain): Promise<void> {
    const first = this.#queues.get(chain)?.next().value;
    for (let next = first; next; next = this.#queues.get(chain)?.next().value) {
      const [document, window] = next;
      const { results } = document;
      const result = await chain.correct(window.request).catch((error: Error) => error);
      // The document may have been closed, or given to other models, meanwhile.
      if (result instanceof Error && document.chain !== chain) continue;
      if (result instanceof Error) this.emit("problem", result.message);
      results?.add(window, result, chain);
      // The user is looking at the last edit.
      this.#reportSoon([document], document.isJustEdited ? 0 : REPORT_INTERVAL_MS);
      await this.#engine.pause();
    }
    this.#queues.delete(chain);
    if (first) this.#reportSoon([], 0);
  }

  /** The document that was touched last comes first, and in each the windows nearest to the last edit. */
  *#inOrder(chain: ModelChain): Queue {
    for (const document of this.#documents.all.filter((one) => one.chain === chain)) {
      const { parse, results, focus } = document;
      const staysNear = document.isBeingWritten && chain.active.runsNetwork;
      const distance = ({ placed: { source } }: DocumentWindow): number =>
        Math.max(source.start - focus, focus - source.end, 0);
      for (const windows of parse ? [parse.prose.windows, parse.allWindows] : []) {
        const waiting = windows.filter((window) => !(staysNear && distance(window) > NEARBY) && !results?.of(window));
        for (const window of waiting.sort((a, b) => distance(a) - distance(b)))
          if (!results?.of(window)) yield [document, window];
      }
      if (staysNear) return;
    }
  }

  #reportSoon(changed: readonly OpenDocument[], delay: number): void {
    for (const document of changed) this.#unreported.add(document);
    if (this.#report && delay > 0) return;
    clearTimeout(this.#report);
    this.#report = setTimeout(() => this.#reportNow(), delay);
  }

  #reportNow(): void {
    this.#report = undefined;
    const changed = [...this.#unreported].filter(({ state }) => state !== "closed");
    this.#unreported.clear();
    for (const document of changed) {
      const { parse, results, underlines } = document;
      if (document.isSkipped) underlines.clear();
      else if (parse && results) underlines.refresh(parse, results);
      this.emit("report", document);
    }
    this.emit("status", this.status);
  }
}
