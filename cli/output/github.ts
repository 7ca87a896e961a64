import { locate } from "../../api/public-findings.ts";
import { describeFinding, quote } from "../../core/finding.ts";
import { repositoryPath } from "../inputs.ts";
import { printable } from "../terminal.ts";
import type { Output } from "./output.ts";
import { placeOf } from "./text.ts";

const LEVELS = { error: "error", warning: "warning", information: "notice", hint: "notice" };

/** Workflow commands, which GitHub shows as annotations. */
export function githubOutput(): Output {
  return {
    add: (file) =>
      locate(file)
        .map((finding) => {
          const { line, endLine, column, endColumn } = finding;
          // GitHub takes columns only within one line, and counts the last one in.
          const columns = line === endLine && !finding.within ? { col: column, endColumn: endColumn - 1 } : {};
          const properties = {
            file: repositoryPath(file),
            line,
            endLine,
            ...columns,
            title: `nlmspell: ${quote(finding.text)}`,
          };
          // GitHub shows ten annotations of a level. The others are seen only in the log, which drops their properties.
          const place = placeOf(repositoryPath(file), finding);
          const message = `${place}: ${describeFinding(finding)}${finding.within ? ` In: ${finding.within}` : ""}`;
          return command(LEVELS[file.project.settings.severity], properties, message);
        })
        .join(""),
    finish: (_, omissions) =>
      omissions
        .map(({ message, file }) =>
          command(
            file ? "warning" : "error",
            { ...(file && { file: repositoryPath(file) }), title: "nlmspell: not checked" },
            message,
          ),
        )
        .join(""),
  };
}

function command(level: string, properties: object, message: string): string {
  const escaped = Object.entries(properties).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `${printable(`::${level} ${escaped.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`)}\n`;
}
