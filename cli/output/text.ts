import { styleText } from "node:util";
import stringWidth from "string-width";
import { describeFinding, quote } from "../../core/finding.ts";
import type { CheckedFile } from "../check-inputs.ts";
import { shownPath } from "../inputs.ts";
import { printable } from "../terminal.ts";
import { type LocatedFinding, locate } from "./located.ts";
import type { Output } from "./output.ts";

/** How much of a long line is shown on either side of a finding. */
const SHOWN = 45;

export function textOutput(): Output {
  return {
    add: (file) =>
      locate(file)
        .map((finding) => findingAsText(file, finding))
        .join(""),
    finish: () => "",
  };
}

/** Its place and advice, and its line with the words marked. */
export function findingAsText(file: CheckedFile, finding: LocatedFinding): string {
  const source = file.text;
  const { start, end, line, column, text, kind, sure, where, cell } = finding;
  const labels = [kind, ...(where === "string" || where === "identifier" ? [where] : []), ...(sure ? ["sure"] : [])];
  const lead = source.slice(start - Math.min(column - 1, SHOWN), start);
  const trail = /^[^\r\n]*/.exec(source.slice(end, end + SHOWN + 1))?.[0] ?? "";
  const [before, marked, after] = [
    (column - 1 > SHOWN ? `…${lead.replace(/^\S* |^\p{Cs}/u, "")}` : lead).trimStart(),
    text.replace(/\s+/g, " "),
    trail.length > SHOWN ? `${trail.replace(/ \S*$|\p{Cs}$/u, "")}…` : trail,
  ].map((part) => printable(part.replaceAll("\t", " ")));
  const bar = paint("dim", "  | ");
  return [
    `${paint("bold", printable(`${shownPath(file)}:${line}:${column}:`))} ${cell ? `cell ${cell}: ` : ""}${printable(adviceOn(finding))} ${paint("dim", `(${labels.join(", ")})`)}`,
    bar + before + paint("red", marked) + after,
    `${bar}${" ".repeat(stringWidth(before))}${paint("red", "^".repeat(stringWidth(marked)))}\n`,
  ].join("\n");
}

/** Only a sure fix is stated. Any other is asked. */
function adviceOn(finding: LocatedFinding): string {
  const { text, suggestions, sure, rule, slip } = finding;
  if (rule || slip) return describeFinding(finding);
  if (suggestions.length === 0) return `unknown word ${quote(text)}`;
  return sure
    ? `${quote(text)} should be ${quote(suggestions[0])}`
    : `${quote(text)}: did you mean ${quote(suggestions[0])}?`;
}

function paint(style: "bold" | "dim" | "red", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}
