import { setImmediate as nextTurn } from "node:timers/promises";
import {
  decisionFor,
  EMBEDDED_MODELS,
  FALLBACK_MODEL,
  fallbackNotice,
  type ModelChoice,
  openCorrector,
} from "../api/engine/models.ts";
import { ResultCache } from "../api/engine/result-cache.ts";
import type { Corrector } from "../core/corrector.ts";
import type { DocumentWindow } from "../core/document/document.ts";
import { Lane } from "./lane.ts";
import { type EngineEvents, NeuralEngine } from "./neural-engine.ts";
import type { OpenDocument } from "./open-document.ts";
import type { Status } from "./status.ts";
import type { Sources } from "./underlines.ts";

export interface EnginesChoice extends ModelChoice {
  readonly cache: boolean;
}

export interface EnginesHost extends EngineEvents {
  /** Those of this choice, the most urgent first. */
  documents(): readonly OpenDocument[];
  onResult(key: string): void;
}

/** The embedded model works in the server's own thread, and lets requests through this often. */
const LONGEST_TURN_MS = 3;

/** The models of one choice: an embedded one that answers at once and, if chosen and while it works, a neural one. */
export class Engines {
  readonly #host: EnginesHost;
  readonly #embedded: { readonly model: string; readonly lane: Lane };
  readonly #neural?: { readonly model: string; readonly lane: Lane; readonly engine: NeuralEngine };
  /** Why a model's folder could not even be looked into. */
  readonly #problem?: string;

  constructor(choice: EnginesChoice, host: EnginesHost) {
    this.#host = host;
    const { model } = choice;
    const embedded = EMBEDDED_MODELS.includes(model) ? choice : { ...choice, model: FALLBACK_MODEL };
    const lane = new Lane({
      corrector: yieldingCorrector(embedded),
      decision: decisionFor(embedded),
      documents: () => host.documents().filter((document) => this.#previews(document)),
      wants: (window) => !this.#neural?.lane.has(window),
      onResult: host.onResult,
      onFailure: (error) => host.onProblem(`A paragraph could not be checked: ${error.message}`),
    });
    this.#embedded = { model: embedded.model, lane };
    if (embedded === choice) return;
    try {
      const [decision, cache] = [decisionFor(choice), choice.cache ? new ResultCache(choice) : undefined];
      const engine = new NeuralEngine(choice, host);
      const documents = (): OpenDocument[] => host.documents().filter((document) => this.#awaitsNeural(document));
      const parts = { corrector: engine, decision, cache, documents, wants: () => true, onResult: host.onResult };
      this.#neural = {
        model,
        engine,
        lane: new Lane({ ...parts, isSlow: true, onFailure: (error) => engine.fail(error) }),
      };
    } catch (error) {
      this.#problem = fallbackNotice(model, (error as Error).message);
      host.onProblem(this.#problem);
    }
  }

  get neural(): NeuralEngine | undefined {
    return this.#neural?.engine;
  }

  /** As the user sees it in a document. */
  statusIn(document: OpenDocument | undefined): Omit<Status, "pending"> {
    const neural = this.#neural;
    const hasRead = (): boolean => document?.reading.allWindows.every((window) => neural?.lane.has(window)) ?? true;
    const isInUse = neural?.engine.isInUse && ((document && this.#awaitsNeural(document)) || hasRead());
    return {
      model: (isInUse ? neural : this.#embedded).model,
      scored: (neural ?? this.#embedded).lane.scored,
      installing: neural?.engine.installing,
      problem: this.#problem ?? neural?.engine.problem,
    };
  }

  sourcesFor(document: OpenDocument): Sources {
    const preview = this.#previews(document) ? this.#embedded.lane.findingsOf : () => undefined;
    return {
      main: (this.#neural ?? this.#embedded).lane.findingsOf,
      preview,
      isMainExpected: !this.#neural || this.#awaitsNeural(document),
    };
  }

  /** The windows of a document whose findings are not final. */
  waitingIn(document: OpenDocument): DocumentWindow[] {
    const standIn = this.#awaitsNeural(document) ? undefined : this.#embedded.lane;
    return document.reading.allWindows.filter((window) => !this.#neural?.lane.has(window) && !standIn?.has(window));
  }

  wake(): void {
    const documents = this.#host.documents();
    this.#neural?.lane.wake(documents);
    this.#embedded.lane.wake(documents);
  }

  close(): void {
    this.#embedded.lane.rest();
    this.#neural?.lane.rest();
    this.#neural?.engine.close();
  }

  #awaitsNeural({ setup, occasion }: OpenDocument): boolean {
    const when = setup?.settings.runModel;
    return (
      this.#neural !== undefined &&
      !this.#neural.engine.problem &&
      (when === "typing" || occasion === when || occasion === "request")
    );
  }

  /** A guess that the neural model takes back a moment later would be a flicker. */
  #previews(document: OpenDocument): boolean {
    return !(document.isJustEdited && this.#awaitsNeural(document));
  }
}

function yieldingCorrector(choice: ModelChoice): Corrector {
  let opening: Promise<Corrector> | undefined;
  let turnEnds = 0;
  function pause(): Promise<void> | undefined {
    if (performance.now() < turnEnds) return undefined;
    // The protocol library takes a turn to read a message, and another to handle it.
    return nextTurn()
      .then(() => nextTurn())
      .then(() => {
        turnEnds = performance.now() + LONGEST_TURN_MS;
      });
  }
  return {
    async correct(request) {
      opening ??= openCorrector(choice, { pause });
      return (await opening).correct(request);
    },
  };
}
