import { EventEmitter } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { assertSize, readerOf } from "../../api/engine/check-document.ts";
import type { Engine } from "../../api/engine/engine.ts";
import { isWithin } from "../../api/files/folders.ts";
import { BinaryFileError, readTextFile } from "../../api/files/text-file.ts";
import { type FoundFile, findFiles } from "../../api/project/find-files.ts";
import type { Finding, Notice } from "../../core/finding.ts";
import { FileWatcher, stampOf } from "../documents/file-watcher.ts";
import type { OpenDocuments } from "../documents/open-documents.ts";
import { isSameSetup, type Setup, setupOf } from "../documents/setup.ts";
import type { Workspace } from "../documents/workspace.ts";
import { toRange } from "../protocol/positions.ts";
import { uriOf } from "../protocol/uris.ts";
import type { Scheduler } from "./scheduler.ts";

/** What is kept of a file that was read from disk. It does not hold the text, so that memory stays flat. */
export interface CheckedFile {
  readonly stamp: string;
  readonly setup: Setup;
  readonly findings: readonly (Finding & { readonly range: Range })[];
  readonly notices: readonly (Notice & { readonly range?: Range })[];
  /** Whether a weaker model stood in for the chosen one. */
  readonly isProvisional?: boolean;
  /** Why it could not be checked. */
  readonly failure?: string;
}

interface Events {
  change: [path: string];
  progress: [done: number, total: number];
}

/** Checks the files of the folders that the user has asked for, and keeps their findings right from then on. */
export class ClosedFiles extends EventEmitter<Events> {
  /** By path. That of an open document is not updated, and not shown, until it is closed. */
  readonly checked = new Map<string, CheckedFile>();
  /** What the command line would read below the roots. */
  listed = new Map<string, FoundFile>();
  /** Why some paths below the roots could not be listed. */
  errors: string[] = [];
  readonly #engine: Engine;
  readonly #documents: OpenDocuments;
  readonly #workspace: Workspace;
  readonly #scheduler: Scheduler;
  /** Each with whether all of it is wanted. Of one whose check was cancelled, only the files that were done are. */
  readonly #roots = new Map<string, boolean>();
  readonly #watcher = new FileWatcher((paths) => this.#onDisk(paths));
  #mustList = false;
  /** Set while the files are being gone through. An abort starts that again. */
  #pass?: AbortController;
  #passes = Promise.resolve();
  #isOutdated = false;

  constructor(engine: Engine, documents: OpenDocuments, workspace: Workspace, scheduler: Scheduler) {
    super();
    [this.#engine, this.#documents, this.#workspace, this.#scheduler] = [engine, documents, workspace, scheduler];
    workspace.on("change", () => this.#update(true));
    workspace.on("folderRemoved", (folder) => {
      for (const root of this.#roots.keys()) if (isWithin(folder, root)) this.#roots.delete(root);
    });
    // Before the diagnostics hear of it, which would show what is kept.
    documents.prependListener("close", ({ owner }) => {
      if (owner && this.listed.has(owner)) this.#onDisk([owner]);
    });
  }

  /** Resolves when every file below the folders has its findings. */
  async check(folders: readonly string[], signal: AbortSignal): Promise<void> {
    const added = folders.filter((folder) => !this.#roots.get(folder));
    for (const folder of folders) this.#roots.set(folder, true);
    this.#update(true);
    await Promise.race([this.#passes, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    if (!signal.aborted) return;
    for (const folder of added) this.#roots.set(folder, false);
    this.#pass?.abort();
    throw signal.reason;
  }

  /** To be called when a model has come back. */
  modelsChanged(): void {
    if ([...this.checked.values()].some(({ isProvisional }) => isProvisional)) this.#update(false);
  }

  stop(): void {
    this.#roots.clear();
    this.#pass?.abort();
  }

  #onDisk(paths: readonly string[]): void {
    // The findings of a changed file no longer fit its text, so they go at once.
    for (const path of paths) {
      const file = this.checked.get(path);
      if (file && file.stamp !== stampOf(path)) this.#set(path, { ...file, stamp: "", findings: [], notices: [] });
    }
    if (paths.length > 0) this.#update(paths.some((path) => !this.listed.has(path)));
  }

  #update(mustList: boolean): void {
    if (this.#roots.size + this.checked.size === 0) return;
    this.#mustList ||= mustList;
    this.#isOutdated = true;
    if (!this.#pass) this.#passes = this.#run();
  }

  async #run(): Promise<void> {
    while (this.#isOutdated) {
      this.#pass = new AbortController();
      const { signal } = this.#pass;
      try {
        await this.#scheduler.whenIdle(signal);
        this.#isOutdated = false;
        if (this.#mustList) await this.#list();
        await this.#checkListed(signal);
      } catch (error) {
        if (signal.aborted) this.#isOutdated = true;
        else this.#workspace.emit("notice", `The workspace could not be checked: ${(error as Error).message}`);
      }
    }
    this.#pass = undefined;
  }

  async #list(): Promise<void> {
    this.#mustList = false;
    this.errors = [];
    const [files, watched, skipped] = [new Map<string, FoundFile>(), new Set<string>(), new Set<string>()];
    for (const root of this.#roots.keys()) {
      const { projects } = await this.#workspace.projectsFor(`${uriOf(root)}/`);
      const onSkipped = (path: string): void => void skipped.add(path);
      const onError = (error: Error): void => void this.errors.push(error.message);
      for (const file of findFiles([root], projects, { onSkipped, onError })) files.set(file.absolutePath, file);
      for (const folder of foldersBelow(root, skipped)) watched.add(folder).add(join(folder, ".gitignore"));
    }
    this.listed = files;
    this.#watcher.keepOnly(new Set([...watched, ...files.keys()]));
    for (const path of this.checked.keys()) if (!files.has(path)) this.#set(path, undefined);
  }

  async #checkListed(signal: AbortSignal): Promise<void> {
    const complete = [...this.#roots].flatMap(([root, isComplete]) => (isComplete ? root : []));
    const files = [...this.listed.values()].filter(
      ({ absolutePath: path }) => this.checked.has(path) || complete.some((root) => isWithin(root, path)),
    );
    for (const [index, { absolutePath: path, format }] of files.entries()) {
      await this.#scheduler.whenIdle(signal);
      signal.throwIfAborted();
      if (this.#documents.of(path).length > 0) continue;
      const { project, isEnabled } = await this.#workspace.projectOf(uriOf(path), format.languageIds[0]);
      const [setup, stamp, old] = [setupOf(project, isEnabled, format, path), stampOf(path), this.checked.get(path)];
      const mayImprove = old?.isProvisional && !this.#engine.modelsFor(setup.settings).problem;
      if (old?.stamp === stamp && isSameSetup(setup, old.setup) && !mayImprove) continue;
      this.emit("progress", index, files.length);
      const outcome = setup.skipped ? undefined : await this.#checkFile(path, setup, signal);
      this.#set(path, { stamp, setup, findings: [], notices: [], ...(stampOf(path) === stamp && outcome) });
      // What has changed meanwhile must not wait for the rest of a long first pass.
      if (this.#isOutdated) return;
    }
  }

  async #checkFile(
    path: string,
    { format, rules, settings }: Setup,
    signal: AbortSignal,
  ): Promise<Partial<CheckedFile>> {
    try {
      assertSize(statSync(path).size);
      const text = TextDocument.create(path, "", 0, readTextFile(path).text);
      const read = await readerOf(format as NonNullable<typeof format>);
      const prose = await this.#engine.parse(text.getText(), read, { rules, signal });
      const { findings } = await this.#scheduler.checkInBackground(prose, settings, signal);
      // A piece of a string keeps the whole alive, and a clone does not.
      return structuredClone({
        findings: findings.map((finding) => ({ ...finding, range: toRange(text, finding) })),
        notices: prose.notices.map((notice) => ({ ...notice, range: notice.span && toRange(text, notice.span) })),
        isProvisional: this.#engine.modelsFor(settings).problem !== undefined,
      });
    } catch (error) {
      signal.throwIfAborted();
      return error instanceof BinaryFileError ? {} : { failure: (error as Error).message };
    }
  }

  #set(path: string, file: CheckedFile | undefined): void {
    if (file) this.checked.set(path, file);
    else this.checked.delete(path);
    this.emit("change", path);
  }
}

/** A folder and those below it that the listing went into, since a new file may appear in any. */
function foldersBelow(folder: string, skipped: ReadonlySet<string>): string[] {
  try {
    const inner = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => join(folder, name));
    return [folder, ...inner.filter((path) => !skipped.has(path)).flatMap((path) => foldersBelow(path, skipped))];
  } catch {
    return [folder];
  }
}
