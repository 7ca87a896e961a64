import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Connection, DidChangeConfigurationNotification, type InitializeParams } from "vscode-languageserver";
import { URI } from "vscode-uri";
import type { Pause } from "../../api/engine/time-slices.ts";
import { isWithin, repositoryOf } from "../../api/files/folders.ts";
import { type Project, Projects } from "../../api/project/projects.ts";
import type { Settings } from "../../api/project/settings.ts";
import { cached } from "../../core/helpers/memo.ts";
import { formatOfDocument, formatOfScript } from "../../core/prose/formats.ts";
import { fileOf, ownerOf, pathOf, uriOf } from "../protocol/uris.ts";
import { type EditorSettings, followEditorSettings, SECTION } from "./editor-settings.ts";
import { FileWatcher } from "./file-watcher.ts";
import type { OpenDocument } from "./open-document.ts";
import type { OpenDocuments } from "./open-documents.ts";
import { isSameSetup, setupOf } from "./setup.ts";

/**
 * The editor's folders and settings, and the project files as they were last read. It keeps the set-up of each open
 * document in step with them, and emits `change` when any may have changed.
 */
export class Workspace extends EventEmitter<{
  change: [];
  /** How often the project's files have these words has changed. */
  words: [words: readonly string[]];
  folderRemoved: [folder: string];
  notice: [message: string];
}> {
  /** There may be none. */
  folders: readonly string[] = [];
  /** For each file that a check of the workspace has listed, how many names of its path are judged with it. */
  readonly judgedNames = new Map<string, number>();
  readonly #flags: Partial<Settings>;
  readonly #documents: OpenDocuments;
  readonly #watcher = new FileWatcher(() => this.refresh());
  /** Git writes its index after a pull, a checkout or a merge. */
  readonly #gitWatcher = new FileWatcher((paths) => {
    for (const path of paths) void this.recount(join(path, "../../any"));
  });
  /** Unset before `initialized`. No document is checked until then, so no model is downloaded against a setting. */
  #editor?: EditorSettings;
  /** One for each distinct set of the editor's settings. */
  #projects = new Map<string, Projects>();
  #last?: Projects;
  #isUntrusted = false;
  readonly #pause: Pause;

  constructor(flags: Partial<Settings>, documents: OpenDocuments, pause: Pause) {
    super();
    this.#pause = pause;
    this.#flags = flags;
    this.#documents = documents;
    documents.on("open", (document) => {
      if (document.owner && this.#last?.indexFor(document.owner)?.isDue) void this.recount(document.owner);
      void this.#setUp(document);
    });
    documents.on("save", ({ owner }) => owner && void this.recount(owner, [owner]));
    this.on("words", (words) => {
      for (const document of documents.all)
        if (document.setup?.preferences.projectWords?.dependsOn(words)) void this.#setUp(document, true);
    });
  }

  /** Takes the parameters of `initialize`. */
  start(connection: Connection, params: InitializeParams): void {
    const warn = (message: string): void => void this.emit("notice", message);
    const editor = followEditorSettings(connection, params, warn, () => this.refresh());
    this.#isUntrusted = params.capabilities?.experimental?.nlmspellUntrusted === true;
    this.#changeFolders(params.workspaceFolders ?? [{ uri: params.rootUri }], []);
    connection.onDidChangeWatchedFiles(() => this.refresh());
    connection.workspace.onDidRenameFiles(() => this.refresh());
    connection.onInitialized(() => {
      if (params.capabilities?.workspace?.workspaceFolders)
        connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => this.#changeFolders(added, removed));
      if (params.capabilities?.workspace?.didChangeConfiguration?.dynamicRegistration)
        connection.client
          .register(DidChangeConfigurationNotification.type, { section: SECTION })
          .catch((error) => connection.console.warn(String(error)));
      this.#editor = editor;
      this.refresh();
    });
  }

  /** Reads the files again, and checks again the documents for which anything has changed. */
  refresh(): void {
    this.#projects = new Map();
    this.#watcher.keepOnly(new Set());
    void this.setUpAll();
    this.emit("change");
  }

  async setUpAll(): Promise<void> {
    await Promise.all(this.#documents.all.map((document) => this.#setUp(document)));
  }

  /** Counts the words of the changed files again, of all or of some, in the project that a path belongs to. */
  async recount(path: string, only?: readonly string[]): Promise<void> {
    const [projects, index] = [this.#last, this.#last?.indexFor(path)];
    if (projects && index?.isReady) this.emit("words", await index.update(projects.at(index.root), this.#pause, only));
  }

  /** Resolves when the words of a file's project are counted, as they are since the last change of settings. */
  async counted(path: string): Promise<void> {
    const [projects, index] = [this.#last, this.#last?.indexFor(path)];
    if (!projects || !index) return;
    this.#gitWatcher.add([join(index.root, ".git/index")]);
    // The list is shared by all who wait, and only the first reports it.
    const words = (await projects.updateIndexFor(path, this.#pause)).splice(0);
    if (words.length > 0) this.emit("words", words);
  }

  /** The projects as a document or a folder sees them, given the editor's settings for it. */
  async projectsFor(uri: string, languageId = ""): Promise<{ projects: Projects; isEnabled: boolean }> {
    const { settings: editor = {}, isEnabled = true } = (await this.#editor?.(uri, languageId)) ?? {};
    const key = JSON.stringify(editor);
    const nearestFirst = this.folders.toSorted((a, b) => b.length - a.length);
    const rootOf = (folder: string): string | undefined =>
      nearestFirst.find((open) => isWithin(open, folder)) ?? repositoryOf(folder);
    const onConsulted = (path: string): void => this.#watcher.add([path]);
    const options = { flags: this.#flags, isUntrusted: this.#isUntrusted, editor, rootOf, onConsulted };
    this.#last = cached(this.#projects, key, () => new Projects(options, this.#last));
    return { projects: this.#last, isEnabled };
  }

  /** A document that has no path belongs to the first open folder. */
  async projectOf(uri: string, languageId?: string): Promise<{ project: Project; isEnabled: boolean }> {
    const path = ownerOf(uri);
    // A cell has the settings of its notebook's folder.
    const { projects, isEnabled } = await this.projectsFor(path && !fileOf(uri) ? uriOf(path) : uri, languageId);
    const project = path ? projects.forFile(path) : projects.at(this.folders[0]);
    for (const message of [...project.problems, ...project.notices]) this.emit("notice", message);
    return { project, isEnabled };
  }

  async #setUp(document: OpenDocument, isForced = false): Promise<void> {
    if (!this.#editor) return;
    const { text, path, owner, ignored } = document;
    const { project, isEnabled } = await this.projectOf(text.uri, text.languageId);
    const name = path ?? (owner || text.uri.startsWith("untitled:") ? "" : URI.parse(text.uri).path);
    const format =
      (path && project.formatOf(path)) || (formatOfDocument(text.languageId, name) ?? formatOfScript(text.getText()));
    const names = this.judgedNames.get(owner ?? "");
    const { preferences, ...others } = setupOf(project, isEnabled, format, owner, names);
    // VS Code keeps the cells of a notebook that was loaded for the list of findings, even if its file goes.
    const isGone = !path && names !== undefined && !existsSync(owner as string);
    // The first findings do not wait for the project's words.
    const awaitsIndex = !others.skipped && owner !== undefined && this.#last?.indexFor(owner)?.isReady === false;
    const setup = {
      ...others,
      awaitsIndex,
      ...(isGone && {
        nameFindings: [],
        skipped: { state: "ignored", reason: "The notebook's file is gone." } as const,
      }),
      preferences: { ...preferences, ignored: new Set([...preferences.ignored, ...ignored]) },
    };
    if (document.state !== "closed" && (isForced || !isSameSetup(setup, document.setup))) document.setUp(setup);
    if (owner && !others.skipped) await this.counted(owner);
    if (awaitsIndex) await this.#setUp(document);
  }

  #changeFolders(added: readonly { uri: unknown }[], removed: readonly { uri: unknown }[]): void {
    const [come, gone] = [added, removed].map((folders) => folders.flatMap(({ uri }) => pathOf(uri) ?? []));
    this.folders = [...this.folders.filter((folder) => !gone.includes(folder)), ...come];
    for (const folder of gone) this.emit("folderRemoved", folder);
    this.refresh();
  }
}
