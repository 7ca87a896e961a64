import { EventEmitter } from "node:events";
import type { Connection, InitializeParams } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { isWithin, repositoryOf } from "../../api/files/folders.ts";
import { type Project, Projects } from "../../api/project/projects.ts";
import type { Settings } from "../../api/project/settings.ts";
import { formatOfDocument, formatOfScript } from "../../core/prose/formats.ts";
import { fileOf, ownerOf, pathOf, uriOf } from "../protocol/uris.ts";
import { EditorSettings } from "./editor-settings.ts";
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
  folderRemoved: [folder: string];
  notice: [message: string];
}> {
  /** There may be none. */
  folders: readonly string[] = [];
  readonly #flags: Partial<Settings>;
  readonly #documents: OpenDocuments;
  readonly #watcher = new FileWatcher(() => this.refresh());
  /** Unset before `initialized`. No document is checked until then, so no model is downloaded against a setting. */
  #editor?: EditorSettings;
  /** One for each distinct set of the editor's settings. */
  #projects = new Map<string, Projects>();
  #last?: Projects;
  #watching?: NodeJS.Immediate;

  constructor(flags: Partial<Settings>, documents: OpenDocuments) {
    super();
    this.#flags = flags;
    this.#documents = documents;
    documents.on("open", (document) => void this.#setUp(document));
  }

  /** Takes the parameters of `initialize`. */
  start(connection: Connection, params: InitializeParams): void {
    const warn = (message: string): void => void this.emit("notice", message);
    const editor = new EditorSettings(connection, params, warn, () => this.refresh());
    this.#changeFolders(params.workspaceFolders ?? [{ uri: params.rootUri }], []);
    connection.onDidChangeWatchedFiles(() => this.refresh());
    connection.onInitialized(() => {
      if (params.capabilities?.workspace?.workspaceFolders)
        connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => this.#changeFolders(added, removed));
      editor.subscribe();
      this.#editor = editor;
      this.refresh();
    });
  }

  /** Reads the files again, and checks again the documents for which anything has changed. */
  refresh(): void {
    this.#projects = new Map();
    this.#watcher.keepOnly(new Set());
    for (const document of this.#documents.all) void this.#setUp(document);
    this.emit("change");
  }

  /** The projects as a document or a folder sees them, given the editor's settings for it. */
  async projectsFor(uri: string, languageId = ""): Promise<{ projects: Projects; isEnabled: boolean }> {
    const { settings: editor = {}, isEnabled = true } = (await this.#editor?.for(uri, languageId)) ?? {};
    const key = JSON.stringify(editor);
    const nearestFirst = this.folders.toSorted((a, b) => b.length - a.length);
    const rootOf = (folder: string): string | undefined =>
      nearestFirst.find((open) => isWithin(open, folder)) ?? repositoryOf(folder);
    this.#last = this.#projects.get(key) ?? new Projects({ flags: this.#flags, editor, rootOf }, this.#last);
    this.#projects.set(key, this.#last);
    // The files that the caller is about to consult are watched too. Many documents may be opened in a row.
    this.#watching ??= setImmediate(() => {
      this.#watching = undefined;
      for (const { consulted } of this.#projects.values()) this.#watcher.add(consulted.keys());
    });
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

  async #setUp(document: OpenDocument): Promise<void> {
    if (!this.#editor) return;
    const { text, path, owner, ignored } = document;
    const { project, isEnabled } = await this.projectOf(text.uri, text.languageId);
    const name = path ?? (owner || text.uri.startsWith("untitled:") ? "" : URI.parse(text.uri).path);
    const format =
      (path && project.formatOf(path)) || (formatOfDocument(text.languageId, name) ?? formatOfScript(text.getText()));
    const { rules, ...others } = setupOf(project, isEnabled, format, owner);
    const setup = { ...others, rules: { ...rules, ignored: new Set([...rules.ignored, ...ignored]) } };
    if (document.state !== "closed" && !isSameSetup(setup, document.setup)) document.setUp(setup);
  }

  #changeFolders(added: readonly { uri: unknown }[], removed: readonly { uri: unknown }[]): void {
    const [come, gone] = [added, removed].map((folders) => folders.flatMap(({ uri }) => pathOf(uri) ?? []));
    this.folders = [...this.folders.filter((folder) => !gone.includes(folder)), ...come];
    for (const folder of gone) this.emit("folderRemoved", folder);
    this.refresh();
  }
}
