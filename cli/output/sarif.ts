import type { LocatedFinding } from "../../api/public-findings.ts";
import { VERSION } from "../../api/version.ts";
import { describeFinding, type FindingKind, isReplaceable } from "../../core/finding.ts";
import type { CheckedFile } from "../check-inputs.ts";
import { repositoryPath } from "../inputs.ts";
import { EXIT, printableJson } from "../terminal.ts";
import type { Output } from "./output.ts";

const RULES: Record<FindingKind, string> = {
  "non-word": "A misspelled word",
  "real-word": "A word in place of another",
  spacing: "A missing or stray space",
  grammar: "A doubled, missing or extra word, or a wrong form",
  capital: "A missing or needless capital",
  hyphen: "A missing or needless hyphen",
  apostrophe: "A missing, needless or misplaced apostrophe",
  punctuation: "A slip of the keyboard around a mark",
  consistency: "A rare spelling of what is mostly spelled another way",
};
const LEVELS = { error: "error", warning: "warning", information: "note", hint: "note" };

export function sarifOutput(): Output {
  const results: object[] = [];
  return {
    add(file) {
      for (const finding of file.findings) results.push(resultOf(file, finding));
    },
    finish({ model, omissions }) {
      const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
      const notifications = omissions.map(({ message, file }) => ({
        level: file ? "warning" : "error",
        message: messageOf(message),
      }));
      const executionSuccessful = process.exitCode !== EXIT.failure;
      const run = {
        tool: { driver: { name: "nlmspell", version: VERSION, rules } },
        invocations: [{ executionSuccessful, toolExecutionNotifications: notifications[0] && notifications }],
        columnKind: "utf16CodeUnits",
        properties: { model },
        results,
      };
      return printableJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
    },
  };
}

function resultOf(file: CheckedFile, finding: LocatedFinding): object {
  const { line: startLine, column: startColumn, endLine, endColumn, confidence, sure, where, within } = finding;
  const artifactLocation = { uri: repositoryPath(file).split("/").map(encodeURIComponent).join("/") };
  const deletedRegion = { startLine, startColumn, endLine, endColumn };
  const region = { ...(within ? { startLine } : deletedRegion), snippet: { text: within ?? finding.text } };
  return {
    ruleId: finding.kind,
    level: LEVELS[file.project.settings.severity],
    message: messageOf(describeFinding(finding)),
    locations: [{ physicalLocation: { artifactLocation, region } }],
    fixes: (isReplaceable(finding) ? finding.suggestions : []).map((text) => ({
      artifactChanges: [{ artifactLocation, replacements: [{ deletedRegion, insertedContent: { text } }] }],
    })),
    properties: { confidence, sure, where, heading: within && finding.heading, ...finding.place },
  };
}

/** In a message, brackets make links and braces hold placeholders. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}
