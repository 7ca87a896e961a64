import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { Engine, type EngineOptions } from "../api/engine/engine.ts";
import { type Project, Projects } from "../api/project/projects.ts";
import type { Settings } from "../api/project/settings.ts";

export type Reporting = Pick<EngineOptions, "onNotice" | "onChange">;

/** In characters of JSON. */
const REMEMBERED_REPLIES = { max: 500, maxSize: 1_000_000 };

/** Checks texts that belong to no project, by the user's own settings and words. Results stay in memory. */
export class TextChecker {
  readonly engine: Engine;
  readonly #flags: Partial<Settings>;
  readonly #replies = new LRUCache<string, string>(REMEMBERED_REPLIES);

  constructor(flags: Partial<Settings>, reporting: Reporting) {
    this.#flags = { ...flags, cache: false };
    this.engine = new Engine({ ...reporting, workload: "editor", isLongLived: true, requestedModel: flags.model });
    for (const notice of this.project().notices) reporting.onNotice(notice);
  }

  /** The user's files are read each time, since the server outlives changes to them. Throws their faults. */
  project(overrides: Partial<Settings> = {}): Project {
    const project = new Projects({ flags: { ...this.#flags, ...overrides } }).at(undefined);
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
}
