import { describeFinding, quote } from "../../core/finding.ts";
import { repositoryPath } from "../inputs.ts";
import { printable } from "../terminal.ts";
import { locate } from "./located.ts";
import type { Output } from "./output.ts";

const LEVELS = { error: "error", warning: "warning", information: "notice", hint: "notice" };

/** Workflow commands, which GitHub shows as annotations. */
export function githubOutput(): Output {
  return {
    add: (file) =>
      locate(file)
        .map((finding) => {
          const { line, endLine, column, endColumn } = finding;
          // GitHub takes columns only within one line, and counts the last one in.
          const columns = line === endLine ? { col: column, endColumn: endColumn - 1 } : {};
          const properties = Object.entries({
            file: repositoryPath(file),
            line,
            endLine,
            ...columns,
            title: `nlmspell: ${quote(finding.text)}`,
          });
          const escaped = properties.map(
            ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
          );
          // GitHub shows ten annotations of a level. The others are seen only in the log, which drops their properties.
          const place = `${repositoryPath(file)}:${line}:${column}: ${quote(finding.text)}`;
          const message = `${place}: ${describeFinding(finding)}`.replace(/[%\r\n]/g, encodeURIComponent);
          return `${printable(`::${LEVELS[file.project.settings.severity]} ${escaped.join(",")}::${message}`)}\n`;
        })
        .join(""),
    finish: () => "",
  };
}
