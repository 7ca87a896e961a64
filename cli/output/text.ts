import { styleText } from "node:util";
import stringWidth from "string-width";
import { describePlace, type LocatedFinding } from "../../api/public-findings.ts";
import { describeFinding, quote } from "../../core/finding.ts";
import type { CheckedFile } from "../check-inputs.ts";
import { shownPath } from "../inputs.ts";
import { printable } from "../terminal.ts";
import type { Output } from "./output.ts";

/** How much of a long line is shown on either side of a finding. */
const SHOWN = { line: 45, sentence: 900 };

export function textOutput(): Output {
  return { add: (file) => process.stdout.write(file.findings.map((one) => findingAsText(file, one)).join("")) };
}

/** Its place and advice, and its line with the words marked. */
function findingAsText(file: CheckedFile, finding: LocatedFinding): string {
  const { kind, sure, where } = finding;
  const labels = [kind, ...(isInSentence(finding) ? [] : [where]), ...(sure ? ["sure"] : [])];
  const [before, marked, after] = lineAround(file, finding);
  const bar = paint("dim", "  | ");
  return [
    `${paint("bold", printable(`${placeOf(shownPath(file), finding)}:`))} ${printable(adviceOn(finding))} ${paint("dim", `(${labels.join(", ")})`)}`,
    bar + before + paint("red", marked) + after,
    `${bar}${" ".repeat(stringWidth(before))}${paint("red", "^".repeat(stringWidth(marked)))}\n`,
  ].join("\n");
}

/** The text before a finding, its own, and that after it. Code has no sentences, so it is shown as its line. */
export function contextOf(file: CheckedFile, finding: LocatedFinding): string[] {
  if (!isInSentence(finding)) return lineAround(file, finding);
  const { sentence, start, end } = finding.excerpt;
  return [sentence.slice(0, start), sentence.slice(start, end), sentence.slice(end)].map(printable);
}

function isInSentence({ where }: LocatedFinding): boolean {
  return where === "prose" || where === "comment";
}

function lineAround(file: CheckedFile, { start, end, column, text, within }: LocatedFinding): string[] {
  const [source, shown] = within ? [within, SHOWN.sentence] : [file.text, SHOWN.line];
  const lead = source.slice(start - Math.min(column - 1, shown), start);
  const trail = /^[^\r\n]*/.exec(source.slice(end, end + shown + 1))?.[0] ?? "";
  return [
    (column - 1 > shown ? `…${lead.replace(/^\S* |^\p{Cs}/u, "")}` : lead).trimStart(),
    text.replace(/\s+/g, " "),
    trail.length > shown ? `${trail.replace(/ \S*$|\p{Cs}$/u, "")}…` : trail,
  ].map((part) => printable(part.replaceAll("\t", " ")));
}

/** A line means nothing in a path or an archive. */
export function placeOf(path: string, { line, column, cell, within, heading, place }: LocatedFinding): string {
  if (within) return [path, heading && `under ${quote(heading)}`, describePlace(place)].filter(Boolean).join(", ");
  return `${path}:${line}:${column}${cell ? `: cell ${cell}` : ""}`;
}

/** Only a sure fix is stated. Any other is asked. */
export function adviceOn(finding: LocatedFinding): string {
  const { anchor, excerpt, sure, slip } = finding;
  return sure && !slip
    ? `${quote(anchor.word)} should be ${quote(excerpt.suggestions[0])}`
    : describeFinding(finding).replace(/^Unknown (.*)\.$/, "unknown $1");
}

export function paint(style: "bold" | "dim" | "red" | "underline", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}
