// What the status item says about a document, and what the user can do about it.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Range, Uri } from "vscode";
import type { DocumentStatus, Status } from "../server/protocol/status.ts";
import { RESUME } from "./download-notice.ts";

export interface Action {
  readonly label: string;
  readonly detail?: string;
  readonly command: string;
  readonly given?: readonly unknown[];
}

export interface Description {
  readonly icon: string;
  readonly label: string;
  readonly level?: "warning" | "error";
  /** Each with its reason as the detail. */
  readonly actions: readonly Action[];
  readonly reasons: readonly string[];
}

/** Less work than this is over before the number could be read. */
const FEWEST_SHOWN = 5;

export function describeStatus(document: DocumentStatus, status: Status | undefined): Description {
  const { state, reason, problems, overridden, nameFinding } = document;
  const own = describeState(document, status);
  const usesModel = ["checked", "partial", "pending"].includes(state);
  const modelProblem = usesModel && !status?.installing ? status?.problem : undefined;
  const refusal = "The less accurate built-in model checks, because you cancelled the download.";
  const modelActions = modelProblem
    ? [
        {
          label: status?.isRefused ? RESUME : "Try the Model Again",
          detail: status?.isRefused ? refusal : modelProblem,
          command: "nlmspell.editor.download",
        },
      ]
    : [];
  const fileActions = [
    ...(nameFinding
      ? [{ label: "Show Problems", detail: nameFinding, command: "workbench.panel.markers.view.focus" }]
      : []),
    ...problems.map(({ path, line, message }) => openFile(path, `${basename(path)}: ${message}`, line)),
    ...overridden.map((one) => openFile(one.path, describeOverride(one))),
  ];
  const notes = [
    ...(nameFinding ? ["typo in the path"] : []),
    ...(problems.length > 0 ? ["broken settings"] : []),
    ...(overridden.length > 0 ? ["setting overridden"] : []),
  ];
  const level =
    problems.length > 0 || state === "failed" ? "error" : modelProblem && !status?.isRefused ? "warning" : undefined;
  return {
    icon: level ?? ((modelProblem || nameFinding) && state === "checked" ? "warning" : own.icon),
    label: [own.label, ...notes].join(", "),
    level,
    actions: [...own.actions.map((action) => ({ ...action, detail: reason })), ...modelActions, ...fileActions],
    reasons: [reason, ...[...modelActions, ...fileActions].flatMap(({ detail }) => detail ?? [])],
  };
}

export function describeOverride({ key, path }: DocumentStatus["overridden"][number]): string {
  return `${basename(path)} overrides your setting "${key}" in this project.`;
}

export function openFile(path: string, detail?: string, line = 1): Action {
  const selection = new Range(line - 1, 0, line - 1, 0);
  return { label: `Open ${basename(path)}`, detail, command: "vscode.open", given: [Uri.file(path), { selection }] };
}

function describeState(
  { state, uri, offer, ignoredBy, line, model = "" }: DocumentStatus,
  status: Status | undefined,
): Pick<Description, "icon" | "label" | "actions"> {
  const name = basename(model);
  const { installing, pending = 0 } = status ?? {};
  const step = installing && `${name}, ${installing.isDownload ? "downloading" : "preparing"} ${installing.percent}%`;
  const selection = line && new Range(line - 1, 0, line - 1, 0);
  const goToCause = line
    ? [{ label: `Go to Line ${line}`, command: "vscode.open", given: [Uri.parse(uri), { selection }] }]
    : [];
  switch (state) {
    case "checked":
      return { icon: "check", label: step ?? name, actions: [] };
    case "pending": {
      const backlog = pending >= FEWEST_SHOWN ? `checking, ${pending} to go` : "checking";
      return {
        icon: "sync~spin",
        label: step ?? backlog,
        actions: [{ label: "Check It Now", command: "nlmspell.editor.check" }],
      };
    }
    case "ignored":
    case "partial": {
      const isOurs = ignoredBy?.startsWith("ignore");
      const files = ignoredBy ? filesAbove(uri, isOurs ? "nlmspell.toml" : ignoredBy) : [];
      const actions = [...goToCause, ...files, ...(ignoredBy && isOurs ? [openSetting(ignoredBy)] : [])];
      return { icon: "eye-closed", label: state === "ignored" ? state : "partly checked", actions };
    }
    case "off":
      return { icon: "circle-slash", label: "off", actions: [{ label: "Turn On", command: "nlmspell.editor.toggle" }] };
    case "unknown-format": {
      const change = { label: "Change Language Mode", command: "workbench.action.editor.changeLanguageMode" };
      return { icon: "question", label: "unknown format", actions: [change, openSetting("formats")] };
    }
    case "other-language": {
      const add = offer
        ? { label: offer.title, command: offer.command, given: offer.arguments }
        : openSetting("locales");
      return { icon: "globe", label: "other language", actions: [add, ...goToCause, openSetting("ignorePaths")] };
    }
    case "failed":
      return {
        icon: "error",
        label: "not checked",
        actions: [{ label: "Restart", command: "nlmspell.editor.restart" }],
      };
  }
}

function openSetting(key: string): Action {
  return { label: `Open the Setting "${key}"`, command: "workbench.action.openSettings", given: [`nlmspell.${key}`] };
}

function filesAbove(uri: string, name: string): Action[] {
  const found: Action[] = [];
  for (let path = Uri.parse(uri).fsPath; dirname(path) !== path; path = dirname(path)) {
    const file = join(dirname(path), name);
    if (existsSync(file)) found.push(openFile(file));
  }
  return found;
}
