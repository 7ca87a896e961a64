import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver";
import { DEFAULT_SETTINGS, type Settings } from "../../api/project/settings.ts";
import { describePlace, type PlacedFinding } from "../../api/public-findings.ts";
import { describeFinding, type Finding, type Notice, quote } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import type { Setup } from "../documents/setup.ts";
import { toRange } from "../protocol/positions.ts";
import { uriOf } from "../protocol/uris.ts";
import type { Context } from "./context.ts";
import { locatedFindings, locatedNames } from "./review.ts";

const SOURCE = "nlmspell";
const SEVERITIES: Record<Settings["severity"], DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic(finding: Finding, range: Range, setup: Setup | undefined): Diagnostic {
  const severity = SEVERITIES[(setup?.settings ?? DEFAULT_SETTINGS).severity];
  return { range, severity, source: SOURCE, code: finding.kind, message: messageOf(finding) };
}

export function messageOf(finding: PlacedFinding): string {
  const { where, within, heading, anchor } = finding;
  const place =
    where === "filename"
      ? ` It is in ${within?.endsWith(anchor.after) ? "the file's" : "a folder's"} name.`
      : within && ` ${heading ? `Under ${quote(heading)},` : "At"} ${describePlace(finding.place)}: ${within}`;
  return describeFinding(finding) + (place ?? "");
}

/** A file shows the findings of its buffer or, if it is closed, of its text on disk. A settings file shows its faults. */
export function publishDiagnostics({ connection, documents, scheduler, closedFiles }: Context): void {
  /** Only what is not empty. An editor redraws for every message, even one that says the same. */
  const published = new Map<string, string>();
  const notices = new WeakMap<OpenDocument, Diagnostic[]>();
  let faults = new Map<string, Diagnostic[]>();
  let faultsTimer: NodeJS.Timeout | undefined;

  function send(key: string, uri: string, diagnostics: Diagnostic[], version?: number): void {
    const message = { uri, version, diagnostics };
    const json = version === undefined && diagnostics.length === 0 ? undefined : JSON.stringify(message);
    if (published.get(key) !== json) void connection.sendDiagnostics(message);
    if (json) published.set(key, json);
    else published.delete(key);
  }

  function publishOpen(document: OpenDocument): void {
    const { text, path, setup, parse, isSkipped } = document;
    if (!parse && !isSkipped) return;
    // Only a whole parse knows where the notices are.
    if (!parse?.part) {
      const placed = parse?.prose.notices.map((one) => ({ ...one, range: one.span && toRange(text, one.span) }));
      notices.set(document, noticeDiagnostics(placed ?? []));
    }
    const own = locatedFindings(document).findings.map((finding) => toDiagnostic(finding, finding.range, setup));
    const others = [...(notices.get(document) ?? []), ...(faults.get(path ?? "") ?? [])];
    send(path ?? text.uri, text.uri, [...own, ...others], text.version);
  }

  function publishFile(path: string, uri: string = uriOf(path)): void {
    const open = documents.of(path);
    const [document, file] = [
      open.find((one) => one.path),
      open.length > 0 ? undefined : closedFiles.checked.get(path),
    ];
    // The name of an open notebook belongs to none of its cells.
    const setup = (file ?? open[0])?.setup;
    const own = [...locatedNames(setup), ...(file?.findings ?? [])].map((one) => toDiagnostic(one, one.range, setup));
    if (document) publishOpen(document);
    else send(path, uri, [...own, ...noticeDiagnostics(file?.notices ?? []), ...(faults.get(path) ?? [])]);
  }

  function publishFaults(): void {
    faultsTimer = undefined;
    const setups = [...documents.all, ...closedFiles.checked.values()].map(({ setup }) => setup);
    const all = new Map(
      setups.flatMap((setup) => setup?.locatedProblems ?? []).map((one) => [JSON.stringify(one), one]),
    );
    const before = faults;
    faults = new Map();
    for (const { path, line, message } of all.values()) {
      const range = Range.create(line - 1, 0, line, 0);
      const fault = { range, severity: DiagnosticSeverity.Error, source: SOURCE, code: "settings", message };
      cached(faults, path, () => []).push(fault);
    }
    for (const path of new Set([...before.keys(), ...faults.keys()])) publishFile(path);
  }

  function publishFaultsSoon(setup: Setup | undefined): void {
    if (!faultsTimer && (faults.size > 0 || setup?.locatedProblems.length))
      faultsTimer = setTimeout(publishFaults, 100);
  }

  scheduler.on("report", (document) => {
    publishOpen(document);
    if (document.owner && !document.path) publishFile(document.owner);
    publishFaultsSoon(document.setup);
  });
  closedFiles.on("change", (path) => {
    if (documents.of(path).length === 0) publishFile(path);
    publishFaultsSoon(closedFiles.checked.get(path)?.setup);
  });
  // The cells of a notebook stand for its file while they are open.
  documents.on("open", ({ owner, path }) => owner && !path && publishFile(owner));
  documents.on("close", ({ text: { uri }, path, owner }) => {
    if (!path) send(uri, uri, []);
    if (owner) publishFile(owner, path && uri);
    publishFaultsSoon(undefined);
  });
}

/** The other kinds go to the status. */
function noticeDiagnostics(notices: readonly (Notice & { readonly range?: Range })[]): Diagnostic[] {
  return notices.flatMap(({ range, kind, message }) =>
    range && kind === "directive"
      ? { range, severity: DiagnosticSeverity.Warning, source: SOURCE, code: kind, message }
      : [],
  );
}
