import type { LocatedFinding } from "../../api/public-findings.ts";
import { describeFinding, quote } from "../../core/finding.ts";
import type { CheckedFile, Omission } from "../check-inputs.ts";
import { repositoryPath } from "../inputs.ts";
import { printable } from "../terminal.ts";
import type { Output } from "./output.ts";
import { placeOf } from "./text.ts";

const LEVELS = { error: "error", warning: "warning", information: "notice", hint: "notice" };

/** Workflow commands, which GitHub shows as annotations. */
export function githubOutput(): Output {
  return {
    add: (file) => process.stdout.write(file.findings.map((finding) => findingCommand(file, finding)).join("")),
    finish: ({ omissions }) => omissions.map(omissionCommand).join(""),
  };
}

function findingCommand(file: CheckedFile, finding: LocatedFinding): string {
  const { line, endLine, column, endColumn, text, within } = finding;
  const path = repositoryPath(file);
  // GitHub takes columns only within one line, and counts the last one in.
  const columns = line === endLine && !within ? { col: column, endColumn: endColumn - 1 } : {};
  const properties = { file: path, line, endLine, ...columns, title: `nlmspell: ${quote(text)}` };
  // GitHub shows ten annotations of a level. The others are seen only in the log, which drops their properties.
  const message = `${placeOf(path, finding)}: ${describeFinding(finding)}${within ? ` In: ${within}` : ""}`;
  return command(LEVELS[file.project.settings.severity], properties, message);
}

function omissionCommand({ message, file }: Omission): string {
  const properties = { ...(file && { file: repositoryPath(file) }), title: "nlmspell: not checked" };
  return command(file ? "warning" : "error", properties, message);
}

function command(level: string, properties: object, message: string): string {
  const escaped = Object.entries(properties).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `${printable(`::${level} ${escaped.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`)}\n`;
}
