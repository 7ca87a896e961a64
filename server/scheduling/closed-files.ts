import { EventEmitter } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { TextDocument } from "vscode-languageserver-textdocument";
import { countNewNames } from "../../api/engine/check-filename.ts";
import type { Engine } from "../../api/engine/engine.ts";
import { isWithin } from "../../api/files/folders.ts";
import { BinaryFileError } from "../../api/files/text-file.ts";
import { type FoundFile, findFiles } from "../../api/project/find-files.ts";
import { inSentences } from "../../api/public-findings.ts";
import { cached } from "../../core/helpers/memo.ts";
import { type Format, formatOfFile } from "../../core/prose/formats.ts";
import { unsureWhereThick } from "../../core/safety/thick-errors.ts";
import { FileWatcher, stampOf } from "../documents/file-watcher.ts";
import type { OpenDocuments } from "../documents/open-documents.ts";
import { type Remarks, remarksOn } from "../documents/remarks.ts";
import { isSameSetup, type Setup, setupOf } from "../documents/setup.ts";
import type { Workspace } from "../documents/workspace.ts";
import { type LocatedFinding, located } from "../protocol/positions.ts";
import { uriOf } from "../protocol/uris.ts";
import type { Scheduler } from "./scheduler.ts";

/** What is kept of a file that was read from disk. It does not hold the text, so that memory stays flat. */
export interface CheckedFile {
  /** Unset if it must be checked again, whatever is on disk. */
  readonly stamp?: string;
  readonly setup: Setup;
  readonly findings: readonly LocatedFinding[];
  readonly remarks?: Remarks;
  /** Why it could not be checked. */
  readonly problem?: string;
  /** Whether a weaker model stood in for the chosen one. */
  readonly isProvisional?: boolean;
}

interface Events {
  change: [path: string];
  progress: [done: number, total: number];
}

/** Checks the files of the folders that the user has asked for, and keeps their findings right from then on. */
export class ClosedFiles extends EventEmitter<Events> {
  /** By path. That of an open document is not updated, and not shown, until it is closed. */
  readonly checked = new Map<string, CheckedFile>();
  /** What the command line would check below the roots. Of a file without a format, that is only the name. */
  listed = new Map<string, Format | undefined>();
  /** Why some paths below each root could not be listed. */
  errors = new Map<string, string[]>();
  readonly #engine: Engine;
  readonly #documents: OpenDocuments;
  readonly #workspace: Workspace;
  readonly #scheduler: Scheduler;
  /** Each with whether all of it is wanted. Of one whose check was cancelled, only the files that were done are. */
  readonly #roots = new Map<string, boolean>();
  readonly #watcher = new FileWatcher((paths) => this.#onDisk(paths));
  /** For each folder that was listed, the names in it. An editor's save may change a folder, and leave those alone. */
  #names = new Map<string, string>();
  /** The files whose findings may no longer hold, the most urgent first. */
  #due = new Set<string>();
  #mustList = false;
  /** Set while there is work. An abort ends only the listing or the file that it is at. */
  #step?: AbortController;
  #work = Promise.resolve();

  constructor(engine: Engine, documents: OpenDocuments, workspace: Workspace, scheduler: Scheduler) {
    super();
    [this.#engine, this.#documents, this.#workspace, this.#scheduler] = [engine, documents, workspace, scheduler];
    workspace.on("change", () => this.#update([], true));
    workspace.on("words", (words) => {
      const affected = [...this.checked].filter(([, { setup }]) => setup.preferences.projectWords?.dependsOn(words));
      for (const [path, file] of affected) this.checked.set(path, { ...file, stamp: undefined });
      this.#update(affected.map(([path]) => path));
    });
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
    this.#update([], true);
    await Promise.race([this.#work, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    if (!signal.aborted) return;
    for (const folder of added) this.#roots.set(folder, false);
    this.#mustList = true;
    this.#step?.abort();
    throw signal.reason;
  }

  /** To be called when a model has come back. */
  modelsChanged(): void {
    this.#update([...this.checked].flatMap(([path, { isProvisional }]) => (isProvisional ? path : [])));
  }

  stop(): void {
    this.#roots.clear();
    this.#due.clear();
    this.#step?.abort();
  }

  #onDisk(paths: readonly string[]): void {
    // The findings of a changed file no longer fit its text, so they go at once.
    for (const path of paths) {
      const file = this.checked.get(path);
      if (file && file.stamp !== stampOf(path)) this.#set(path, { setup: file.setup, findings: [] });
    }
    const files = paths.filter((path) => this.listed.has(path));
    for (const path of files) void this.#workspace.recount(path, [path]);
    this.#update(
      files,
      paths.some((path) => !this.listed.has(path) && this.#names.get(path) !== namesIn(path)),
    );
  }

  #update(paths: readonly string[], mustList = false): void {
    if (this.#roots.size + this.checked.size === 0 || (paths.length === 0 && !mustList)) return;
    // What has changed must not wait for the rest of a long first pass.
    if (paths.length > 0) this.#due = new Set([...paths, ...this.#due]);
    this.#mustList ||= mustList;
    if (!this.#step) this.#work = this.#run();
  }

  async #run(): Promise<void> {
    while (this.#mustList || this.#due.size > 0) {
      this.#step = new AbortController();
      const { signal } = this.#step;
      try {
        await this.#scheduler.whenIdle(signal);
        signal.throwIfAborted();
        await (this.#mustList ? this.#list() : this.#checkNext(signal));
      } catch (error) {
        if (!signal.aborted)
          this.#workspace.emit("notice", `The workspace could not be checked: ${(error as Error).message}`);
      }
    }
    this.#step = undefined;
  }

  async #list(): Promise<void> {
    this.#mustList = false;
    this.errors = new Map();
    const [files, names] = [new Map<string, Format | undefined>(), new Map<string, string>()];
    const seenFolders = new Set<string>();
    // A new file may appear in any folder, and a root that has gone may come back.
    const onFolder = (folder: string): void => void names.set(folder, namesIn(folder));
    for (const root of this.#roots.keys()) {
      const { projects } = await this.#workspace.projectsFor(`${uriOf(root)}/`);
      const onError = (error: Error): void => void cached(this.errors, root, () => []).push(error.message);
      const unread = new Set<FoundFile>();
      onFolder(root);
      const found = findFiles([root], projects, { onError, onFolder, onUnread: (file) => unread.add(file) });
      for (const file of [...found, ...unread].filter(({ absolutePath }) => !files.has(absolutePath))) {
        files.set(file.absolutePath, unread.has(file) ? undefined : file.format);
        this.#workspace.judgedNames.set(
          file.absolutePath,
          countNewNames(file.absolutePath, file.project.root, seenFolders),
        );
      }
      const [first] = [...files.keys()].filter((path) => isWithin(root, path));
      if (first) await this.#workspace.recount(first);
    }
    const complete = [...this.#roots].flatMap(([root, isComplete]) => (isComplete ? root : []));
    const isWanted = (path: string): boolean => this.checked.has(path) || complete.some((root) => isWithin(root, path));
    const watched = [...names.keys()].flatMap((folder) => [folder, join(folder, ".gitignore")]);
    [this.listed, this.#names, this.#due] = [files, names, new Set([...this.#due, ...files.keys()].filter(isWanted))];
    this.#watcher.keepOnly(new Set([...watched, ...[...files.keys()].filter((path) => files.get(path))]));
    for (const path of this.checked.keys()) if (!files.has(path)) this.#set(path, undefined);
    await this.#workspace.setUpAll();
  }

  async #checkNext(signal: AbortSignal): Promise<void> {
    const [path] = this.#due;
    this.#due.delete(path);
    if (!this.listed.has(path) || this.#documents.of(path).length > 0) return;
    const [format, names] = [this.listed.get(path), this.#workspace.judgedNames.get(path)];
    const { project, isEnabled } = await this.#workspace.projectOf(uriOf(path), format?.languageIds[0]);
    await this.#workspace.counted(path);
    const setup = setupOf(project, isEnabled, format, path, names);
    const [stamp, old] = [stampOf(path), this.checked.get(path)];
    const mayImprove = old?.isProvisional && this.#engine.modelsFor(setup.settings).models[0].isAvailable;
    if (old?.stamp === stamp && isSameSetup(setup, old.setup) && !mayImprove) return;
    this.emit("progress", this.listed.size - this.#due.size - 1, this.listed.size);
    const outcome = setup.skipped || !format ? undefined : await this.#checkFile(path, format, setup, signal);
    this.#set(path, { stamp, setup, findings: [], ...(stampOf(path) === stamp && outcome) });
  }

  async #checkFile(path: string, format: Format, setup: Setup, signal: AbortSignal): Promise<Partial<CheckedFile>> {
    try {
      const { prose, findings, model } = await this.#scheduler.checkFile(path, format, setup, signal);
      const text = TextDocument.create(path, "", 0, prose.source);
      const shown = format.isArchive ? inSentences(prose, findings) : unsureWhereThick(findings, prose);
      // A piece of a string keeps the whole alive, and a clone does not.
      return structuredClone({
        findings: located(text, shown),
        remarks: remarksOn(prose, text),
        isProvisional: model !== this.#engine.modelsFor(setup.settings).models[0].name,
      });
    } catch (error) {
      signal.throwIfAborted();
      return error instanceof BinaryFileError ? {} : { problem: (error as Error).message };
    }
  }

  #set(path: string, file: CheckedFile | undefined): void {
    if (file) this.checked.set(path, file);
    else this.checked.delete(path);
    this.emit("change", path);
  }
}

/** Hidden names come and go as editors save. What is no folder has none. */
function namesIn(folder: string): string {
  try {
    return String(readdirSync(folder).filter((name) => !/^\.(?!gitignore$)|~$/.test(name) || formatOfFile(name)));
  } catch {
    return "";
  }
}
