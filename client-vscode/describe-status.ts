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
const REFUSAL = {
  label: RESUME,
  detail: "The less accurate built-in model checks, because you cancelled the download.",
};
const CHECK_NOW = { label: "Check It Now", command: "nlmspell.editor.check" };
const TURN_ON = { label: "Turn On", command: "nlmspell.editor.toggle" };
const RESTART = { label: "Restart", command: "nlmspell.editor.restart" };
const CHANGE_MODE = { label: "Change Language Mode", command: "workbench.action.editor.changeLanguageMode" };
const SHOW_PROBLEMS = { label: "Show Problems", command: "workbench.panel.markers.view.focus" };

export function describeStatus(document: DocumentStatus, status: Status | undefined): Description {
  const { state, reason, problems, overridden, nameFinding } = document;
  const own = describeState(document, status);
  const usesModel = ["checked", "partial", "pending"].includes(state);
  const modelProblem = usesModel && !status?.installing ? status?.problem : undefined;
  const retry = status?.isRefused ? REFUSAL : { label: "Try the Model Again", detail: modelProblem };
  const byNote: Record<string, Action[]> = {
    "typo in the path": nameFinding ? [{ ...SHOW_PROBLEMS, detail: nameFinding }] : [],
    "broken settings": problems.map(({ path, line, message }) => openFile(path, `${basename(path)}: ${message}`, line)),
    "setting overridden": overridden.map((one) => openFile(one.path, describeOverride(one))),
  };
  const notes = Object.keys(byNote).filter((note) => byNote[note].length > 0);
  const modelActions = modelProblem ? [{ ...retry, command: "nlmspell.editor.download" }] : [];
  const others = [...modelActions, ...Object.values(byNote).flat()];
  const level =
    problems.length > 0 || state === "failed" ? "error" : modelProblem && !status?.isRefused ? "warning" : undefined;
  return {
    icon: level ?? ((modelProblem || nameFinding) && state === "checked" ? "warning" : own.icon),
    label: [own.label, ...notes].join(", "),
    level,
    actions: [...own.actions.map((action) => ({ ...action, detail: reason })), ...others],
    reasons: [reason, ...others.flatMap(({ detail }) => detail ?? [])],
  };
}

export function describeOverride({ key, path }: DocumentStatus["overridden"][number]): string {
  return `${basename(path)} overrides your setting "${key}" in this project.`;
}

export function openFile(path: string, detail?: string, line = 1): Action {
  return { label: `Open ${basename(path)}`, detail, ...opening(Uri.file(path), line) };
}

function opening(uri: Uri, line: number): Omit<Action, "label"> {
  return { command: "vscode.open", given: [uri, { selection: new Range(line - 1, 0, line - 1, 0) }] };
}

function describeState(
  { state, uri, offer, ignoredBy, line, model = "" }: DocumentStatus,
  status: Status | undefined,
): Pick<Description, "icon" | "label" | "actions"> {
  const name = basename(model);
  const { installing, pending = 0 } = status ?? {};
  const step = installing && `${name}, ${installing.isDownload ? "downloading" : "preparing"} ${installing.percent}%`;
  const backlog = pending >= FEWEST_SHOWN ? `checking, ${pending} to go` : "checking";
  const goToCause = line ? [{ label: `Go to Line ${line}`, ...opening(Uri.parse(uri), line) }] : [];
  const causes = [...goToCause, ...(ignoredBy ? whereIgnored(uri, ignoredBy) : [])];
  const add = offer ? { label: offer.title, command: offer.command, given: offer.arguments } : openSetting("locales");
  const states = {
    checked: { icon: "check", label: step ?? name, actions: [] },
    pending: { icon: "sync~spin", label: step ?? backlog, actions: [CHECK_NOW] },
    ignored: { icon: "eye-closed", label: "ignored", actions: causes },
    partial: { icon: "eye-closed", label: "partly checked", actions: causes },
    off: { icon: "circle-slash", label: "off", actions: [TURN_ON] },
    "unknown-format": { icon: "question", label: "unknown format", actions: [CHANGE_MODE, openSetting("formats")] },
    "other-language": { icon: "globe", label: "other language", actions: [add, ...causes, openSetting("ignorePaths")] },
    failed: { icon: "error", label: "not checked", actions: [RESTART] },
  };
  return states[state];
}

function openSetting(key: string): Action {
  return { label: `Open the Setting "${key}"`, command: "workbench.action.openSettings", given: [`nlmspell.${key}`] };
}

/** Opens the files above a document that may leave it out, and the setting if it is one of ours. */
function whereIgnored(uri: string, ignoredBy: string): Action[] {
  const isOurs = ignoredBy.startsWith("ignore");
  const found: Action[] = [];
  for (let path = Uri.parse(uri).fsPath; dirname(path) !== path; path = dirname(path)) {
    const file = join(dirname(path), isOurs ? "nlmspell.toml" : ignoredBy);
    if (existsSync(file)) found.push(openFile(file));
  }
  return isOurs ? [...found, openSetting(ignoredBy)] : found;
}
