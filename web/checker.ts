import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { checkWindows } from "../api/engine/check-document.ts";
import { Engine, type EngineOptions } from "../api/engine/engine.ts";
import { isOutdated, type Result } from "../api/engine/model-chain.ts";
import { choiceOf } from "../api/engine/model-choice.ts";
import { type Project, Projects } from "../api/project/projects.ts";
import type { Settings } from "../api/project/settings.ts";
import type { DocumentWindow, ProseDocument } from "../core/document/document.ts";
import type { Finding } from "../core/finding.ts";

export type Reporting = Pick<EngineOptions, "onNotice" | "onChange">;

const ENGINE = { workload: "editor", isLongLived: true, isImpatient: true, fallback: "always" } as const;
/** In characters of JSON. With the default model, the results are those of a long book. */
const REMEMBERED = { results: { max: 5000, maxSize: 4_000_000 }, replies: { max: 500, maxSize: 1_000_000 } };

/** Checks texts that belong to no project, by the user's own settings and words. Results stay in memory. */
export class TextChecker {
  readonly engine: Engine;
  readonly #flags: Partial<Settings>;
  readonly #results = new LRUCache<string, Result>(REMEMBERED.results);
  readonly #replies = new LRUCache<string, string>(REMEMBERED.replies);
  #projects?: Projects;

  constructor(flags: Partial<Settings>, reporting: Reporting) {
    this.#flags = { ...flags, cache: false };
    this.engine = new Engine({ ...reporting, ...ENGINE, requestedModel: flags.model });
    for (const notice of this.project().notices) reporting.onNotice(notice);
  }

  /** The user's files are read each time, since the server outlives changes to them. Throws their faults. */
  project(overrides: Partial<Settings> = {}): Project {
    this.#projects = new Projects({ flags: { ...this.#flags, ...overrides }, rootOf: () => undefined }, this.#projects);
    const project = this.#projects.at(undefined);
    if (project.problems.length > 0) throw new Error(project.problems.join("\n"));
    return project;
  }

  /** A reply as JSON. It holds for as long as the user's settings and words, and the model, stay the same. */
  async replyTo(question: object, answer: (settings: Settings) => Promise<object>): Promise<string> {
    const { settings, wordLists } = this.project();
    const key = hash(
      "sha256",
      JSON.stringify([question, settings, wordLists, this.engine.modelsFor(settings).active.name]),
    );
    const reply = this.#replies.get(key) ?? JSON.stringify(await answer(settings));
    this.#replies.set(key, reply, { size: reply.length });
    return reply;
  }

  /** One window at a time, so that a book takes turns with the other requests. */
  check(document: ProseDocument, settings: Settings, signal: AbortSignal): Promise<Finding[]> {
    const search = async ({ request }: DocumentWindow): Promise<Result> => {
      await this.engine.pause();
      signal.throwIfAborted();
      const key = hash("sha256", JSON.stringify([choiceOf(settings), request]));
      const known = this.#results.get(key);
      if (known && !isOutdated(known)) return known;
      const result = await this.engine.modelsFor(settings).correct(request, signal);
      this.#results.set(key, result, { size: JSON.stringify(result.correction).length });
      return result;
    };
    return checkWindows(document, 1, search, this.engine.pause);
  }
}
