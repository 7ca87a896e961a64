import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isWithin, repositoryOf } from "../api/files/folders.ts";
import { type Project, Projects } from "../api/project/projects.ts";
import type { Settings } from "../api/project/settings.ts";
import { FileWatcher } from "./file-watcher.ts";
import { type OpenDocument, pathOf, type Setup } from "./open-document.ts";
import type { Scheduler } from "./scheduler.ts";

/** Keeps each open document in step with the settings, word lists and ignore file that apply to it. */
export class Surroundings {
  /** The folders that the editor has open. There may be none. */
  #folders: readonly string[] = [];
  readonly #flags: Partial<Settings>;
  readonly #scheduler: Scheduler;
  readonly #warn: (message: string) => void;
  readonly #watcher = new FileWatcher(() => this.refresh());
  #editor?: Partial<Settings>;

  constructor(flags: Partial<Settings>, scheduler: Scheduler, warn: (message: string) => void) {
    this.#flags = flags;
    this.#scheduler = scheduler;
    this.#warn = warn;
  }

  useEditorSettings(settings: Partial<Settings>): void {
    this.#editor = settings;
    this.refresh();
  }

  /** A document that has no path belongs to the first open folder. */
  projectOf(path: string | undefined, projects: Projects = this.#readProjects()): Project {
    return projects.at(path ? dirname(path) : this.#folders[0]);
  }

  changeFolders(added: readonly { uri: unknown }[], removed: readonly { uri: unknown }[]): void {
    const [come, gone] = [added, removed].map((folders) => folders.flatMap(({ uri }) => pathOf(uri) ?? []));
    this.#folders = [...this.#folders.filter((folder) => !gone.includes(folder)), ...come];
    this.refresh();
  }

  /**
   * Reads the files again, and checks again the documents for which anything has changed. If one has just been opened,
   * the others wait a moment, since an editor may open hundreds in a row.
   */
  refresh(opened?: OpenDocument): void {
    if (!this.#editor) return;
    const projects = this.#readProjects();
    for (const document of opened ? [opened] : this.#scheduler.documents) {
      const project = this.projectOf(document.path, projects);
      for (const problem of project.problems) this.#warn(problem);
      const setup = setupOf(document, project);
      const isSame = setup.rules.words === document.setup?.rules.words && isDeepStrictEqual(setup, document.setup);
      if (!isSame) this.#scheduler.setUp(document, setup);
    }
    if (opened) this.#watcher.changeSoon();
    else this.#watcher.watch([...projects.consulted.keys()]);
  }

  #readProjects(): Projects {
    const nearestFirst = this.#folders.toSorted((a, b) => b.length - a.length);
    return new Projects({
      flags: this.#flags,
      editor: this.#editor,
      rootOf: (folder) => nearestFirst.find((open) => isWithin(open, folder)) ?? repositoryOf(folder),
    });
  }
}

function setupOf({ path, format, ignored }: OpenDocument, project: Project): Setup {
  const rules = project.rulesFor(path);
  return {
    isChecked: format !== undefined && !(path && project.ignores(path, false)),
    settings: project.settings,
    rules: { ...rules, ignored: new Set([...rules.ignored, ...ignored]) },
  };
}
