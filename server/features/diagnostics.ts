import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver";
import { DEFAULT_SETTINGS, type Settings } from "../../api/project/settings.ts";
import { describePlace, type PlacedFinding } from "../../api/public-findings.ts";
import { describeFinding, quote } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import type { Setup } from "../documents/setup.ts";
import type { LocatedFinding } from "../protocol/positions.ts";
import type { Context } from "./context.ts";
import { type Report, reportOn, reportOnFile } from "./reports.ts";

const SOURCE = "nlmspell";
const SEVERITIES: Record<Settings["severity"], DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic(finding: LocatedFinding, setup: Setup | undefined): Diagnostic {
  const severity = SEVERITIES[(setup?.settings ?? DEFAULT_SETTINGS).severity];
  return { range: finding.range, severity, source: SOURCE, code: finding.kind, message: messageOf(finding) };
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
export function publishDiagnostics(context: Context): void {
  const { connection, documents, scheduler, closedFiles } = context;
  /** Only what is not empty. An editor redraws for every message, even one that says the same. */
  const published = new Map<string, string>();
  let faults = new Map<string, Diagnostic[]>();
  let faultsTimer: NodeJS.Timeout | undefined;

  /** The key is a file's path, or else the URI. */
  function send(key: string, { uri, version, setup, findings, remarks }: Report): void {
    const directive = { severity: DiagnosticSeverity.Warning, source: SOURCE, code: "directive" };
    const diagnostics = [
      ...findings.map((finding) => toDiagnostic(finding, setup)),
      ...(remarks?.badDirectives.map((one) => ({ ...one, ...directive })) ?? []),
      ...(faults.get(key) ?? []),
    ];
    const message = { uri, version, diagnostics };
    const json = version === undefined && diagnostics.length === 0 ? undefined : JSON.stringify(message);
    if (published.get(key) !== json) void connection.sendDiagnostics(message);
    if (json) published.set(key, json);
    else published.delete(key);
  }

  function publishOpen(document: OpenDocument): void {
    if (document.parse || document.isSkipped) send(document.path ?? document.text.uri, reportOn(document));
  }

  function publishFile(path: string, uri?: string): void {
    const document = documents.of(path).find((one) => one.path);
    if (document) publishOpen(document);
    else send(path, { ...reportOnFile(path, context), ...(uri && { uri }) });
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
    if (!path) send(uri, { uri, findings: [] });
    if (owner) publishFile(owner, path && uri);
    publishFaultsSoon(undefined);
  });
}
