import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { describeFinding, type Finding } from "../core/finding.ts";
import type { Settings } from "../workspace/settings.ts";
import { toRange } from "./positions.ts";

const SEVERITIES: Record<Settings["severity"], DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic(document: TextDocument, finding: Finding, { severity }: Settings): Diagnostic {
  return {
    range: toRange(document, finding),
    severity: SEVERITIES[severity],
    source: "nlmspell",
    code: finding.kind,
    message: describeFinding(finding),
  };
}
