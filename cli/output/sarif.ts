import { locate } from "../../api/public-findings.ts";
import { VERSION } from "../../api/version.ts";
import { describeFinding, type FindingKind, isReplaceable } from "../../core/finding.ts";
import { repositoryPath } from "../inputs.ts";
import { EXIT, printableJson } from "../terminal.ts";
import type { Output } from "./output.ts";

const RULES: Record<FindingKind, string> = {
  "non-word": "A misspelled word",
  "real-word": "A word in place of another",
  spacing: "A missing or stray space",
  grammar: "A doubled, missing or extra word, or a wrong form",
};
const LEVELS = { error: "error", warning: "warning", information: "note", hint: "note" };

export function sarifOutput(): Output {
  const results: object[] = [];
  return {
    add(file) {
      const artifactLocation = { uri: repositoryPath(file).split("/").map(encodeURIComponent).join("/") };
      for (const finding of locate(file)) {
        const { line: startLine, column: startColumn, endLine, endColumn, confidence, sure } = finding;
        const region = { startLine, startColumn, endLine, endColumn };
        results.push({
          ruleId: finding.kind,
          level: LEVELS[file.project.settings.severity],
          message: messageOf(describeFinding(finding)),
          locations: [
            {
              physicalLocation: {
                artifactLocation,
                region: {
                  ...(finding.within ? { startLine } : region),
                  snippet: { text: finding.within ?? finding.text },
                },
              },
            },
          ],
          fixes: (isReplaceable(finding) ? finding.suggestions : []).map((text) => ({
            artifactChanges: [
              { artifactLocation, replacements: [{ deletedRegion: region, insertedContent: { text } }] },
            ],
          })),
          properties: {
            confidence,
            sure,
            where: finding.where,
            heading: finding.within && finding.heading,
            ...finding.place,
          },
        });
      }
      return "";
    },
    finish(model, omissions) {
      const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
      const notifications = omissions.map(({ message, file }) => ({
        level: file ? "warning" : "error",
        message: messageOf(message),
      }));
      const run = {
        tool: { driver: { name: "nlmspell", version: VERSION, rules } },
        invocations: [
          {
            executionSuccessful: process.exitCode !== EXIT.failure,
            toolExecutionNotifications: notifications[0] && notifications,
          },
        ],
        columnKind: "utf16CodeUnits",
        properties: { model },
        results,
      };
      return printableJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
    },
  };
}

/** In a message, brackets make links and braces hold placeholders. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}
