import { commands, type Disposable, StatusBarAlignment, ThemeColor, window, workspace } from "vscode";
import type { DocumentStatus, Status } from "../server/protocol/status.ts";
import { SCHEMES } from "./client.ts";
import { type Action, type Description, describeOverride, describeStatus, openFile } from "./describe-status.ts";
import { DownloadNotice } from "./download-notice.ts";
import { SECTION, SETTING_KEYS } from "./settings.ts";

export const MENU_COMMAND = "nlmspell.editor.menu";
/** Nearly every keystroke makes a document pending for a moment, which would make the item flicker. */
const PENDING_DELAY_MS = 300;
/** By then the server has answered a change of settings. */
const SETTLE_MS = 1000;

const WITHOUT_SERVER = {
  off: { icon: "circle-slash", label: "off", reasons: ["Spell checking is off. Click to turn it on."], actions: [] },
  stopped: {
    icon: "error",
    label: "stopped",
    level: "error",
    reasons: ["The server has stopped. Click to restart it."],
    actions: [],
  },
} satisfies Record<string, Description>;

/** Shows whether the active document is checked, and if not, why. */
export class StatusItem implements Disposable {
  readonly #item = window.createStatusBarItem("nlmspell.status", StatusBarAlignment.Right);
  readonly #download = new DownloadNotice();
  readonly #documents = new Map<string, DocumentStatus>();
  /** The settings that the user has changed in this window, and not yet heard of as overridden. */
  readonly #changed = new Set<string>();
  readonly #offered = new Set<string>();
  readonly #subscriptions = [
    window.onDidChangeActiveTextEditor(() => this.#update()),
    workspace.onDidCloseTextDocument(({ uri }) => this.#documents.delete(uri.toString())),
    workspace.onDidChangeConfiguration((change) => {
      const keys = SETTING_KEYS.filter((key) => change.affectsConfiguration(`${SECTION}.${key}`));
      for (const key of keys) this.#changed.delete(key);
      setTimeout(() => {
        for (const key of keys) this.#changed.add(key);
        for (const document of this.#documents.values()) this.#tellOverridden(document);
      }, SETTLE_MS);
    }),
  ];
  #server: "running" | keyof typeof WITHOUT_SERVER = "running";
  #status?: Status;
  #delay?: NodeJS.Timeout;

  constructor() {
    this.#item.name = "nlmspell";
    this.#item.command = MENU_COMMAND;
  }

  /** Those that would change what it shows. */
  get actions(): readonly Action[] {
    return this.#describe()?.actions ?? [];
  }

  showServer(state: "running" | "off" | "stopped"): void {
    [this.#server, this.#status] = [state, undefined];
    this.#documents.clear();
    this.#download.dispose();
    this.#update();
  }

  showStatus(status: Status): void {
    this.#status = status;
    this.#download.show(status.installing);
    if (!this.#delay) this.#update();
  }

  showDocument(document: DocumentStatus): void {
    this.#documents.set(document.uri, document);
    this.#tellOverridden(document);
    this.#offerLanguage(document);
    if (document.state !== "pending") this.#update();
    else if (!this.#delay) this.#delay = setTimeout(() => this.#update(), PENDING_DELAY_MS);
  }

  dispose(): void {
    clearTimeout(this.#delay);
    for (const part of [...this.#subscriptions, this.#download, this.#item]) part.dispose();
  }

  #describe(): Description | undefined {
    const uri = window.activeTextEditor?.document.uri;
    if (!uri || !SCHEMES.includes(uri.scheme)) return undefined;
    if (this.#server !== "running") return WITHOUT_SERVER[this.#server];
    const unread = {
      uri: "",
      state: "pending",
      reason: "The check has not begun.",
      problems: [],
      overridden: [],
    } as const;
    return describeStatus(this.#documents.get(uri.toString()) ?? unread, this.#status);
  }

  #update(): void {
    clearTimeout(this.#delay);
    this.#delay = undefined;
    const description = this.#describe();
    if (description) {
      const { icon, label, level, reasons } = description;
      this.#item.text = `$(${icon}) nlmspell: ${label}`;
      this.#item.tooltip = reasons.join("\n");
      this.#item.backgroundColor = level && new ThemeColor(`statusBarItem.${level}Background`);
      this.#item.show();
    } else this.#item.hide();
  }

  /** Each language is offered once in a window, and only for a document that the user looks at. */
  #offerLanguage({ uri, state, reason, offer }: DocumentStatus): void {
    const isInView = window.activeTextEditor?.document.uri.toString() === uri;
    if (!offer || state !== "other-language" || !isInView || this.#offered.has(offer.title)) return;
    this.#offered.add(offer.title);
    void window
      .showInformationMessage(`nlmspell: ${reason.split(". ")[0]}.`, offer.title)
      .then((chosen) => chosen && commands.executeCommand(offer.command, ...(offer.arguments ?? [])));
  }

  /** The Settings screen hides the status item, so a choice made there that has no effect gets a message. */
  #tellOverridden({ overridden }: DocumentStatus): void {
    for (const one of overridden.filter(({ key }) => this.#changed.delete(key))) {
      const { label, command, given = [] } = openFile(one.path);
      void window
        .showWarningMessage(`nlmspell: ${describeOverride(one)}`, label)
        .then((chosen) => chosen && commands.executeCommand(command, ...given));
    }
  }
}
