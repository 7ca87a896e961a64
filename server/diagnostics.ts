import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { DEFAULT_SETTINGS, type Settings } from "../api/project/settings.ts";
import { describeFinding, type Finding } from "../core/finding.ts";
import type { OpenDocument } from "./open-document.ts";
import { toRange } from "./positions.ts";

const SEVERITIES: Record<Settings["severity"], DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic({ text, setup }: OpenDocument, finding: Finding): Diagnostic {
  return {
    range: toRange(text, finding),
    severity: SEVERITIES[(setup?.settings ?? DEFAULT_SETTINGS).severity],
    source: "nlmspell",
    code: finding.kind,
    message: describeFinding(finding),
  };
}
