import { escapeUTF8 } from "entities";
import { type LocatedFinding, locate } from "../../api/public-findings.ts";
import { describeFinding } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { shownPath } from "../inputs.ts";
import { EXIT, printable } from "../terminal.ts";
import type { Output } from "./output.ts";

const HEAD = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>Spelling report</title>
<style>
:root { color-scheme: light dark; --wrong: #b3261e; --right: #146c2e; --faint: #666 }
@media screen and (prefers-color-scheme: dark) { :root { --wrong: #ffa39b; --right: #7fd896; --faint: #aaa } }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin: 2rem 0 0; font-size: 1.2rem } h3 { margin: 1rem 0 0; font-size: 1rem; color: var(--faint) } h2, h3 { break-after: avoid }
article { display: grid; grid-template-columns: 1fr 14rem; gap: 1.5rem; padding: .5rem 0; border-bottom: 1px solid #8884; break-inside: avoid }
mark { background: none; color: var(--wrong); font-weight: 600; text-decoration: underline wavy }
ins { color: var(--right); font-weight: 600; text-decoration: none } small { display: block; color: var(--faint) }
b { font-size: .75rem; padding: 0 .4em; border: 1px solid; border-radius: .3em; color: var(--right) }
</style>
<h1>Spelling report</h1>`;

/** One page that stands alone, for a person to read, print or send on. */
export function htmlOutput(): Output {
  const sections: string[] = [];
  const totals = { files: 0, findings: 0, sure: 0 };
  return {
    add(file) {
      const repeats = new Map<string, LocatedFinding[]>();
      for (const one of locate(file))
        cached(repeats, `${one.where} ${one.anchor.word}>${one.excerpt.suggestions[0]}`, () => []).push(one);
      if (repeats.size > 0) sections.push(`<h2>${asText(shownPath(file))}</h2>`);
      let heading: string | undefined;
      for (const same of repeats.values()) {
        if (same[0].heading && same[0].heading !== heading) sections.push(`<h3>${asText(same[0].heading)}</h3>`);
        heading = same[0].heading;
        sections.push(articleOn(same));
      }
      totals.files++;
      totals.findings += file.findings.length;
      totals.sure += file.findings.filter(({ sure }) => sure).length;
      return "";
    },
    finish() {
      const found = `${counted(totals.findings, "finding")} in ${counted(totals.files, "file")}, ${totals.sure} of them sure.`;
      const caveat = process.exitCode === EXIT.failure ? " Some files could not be checked." : "";
      return [
        HEAD,
        `<p>${found} A sure fix is safe to make unseen; the others are questions.${caveat}</p>`,
        ...sections,
        "",
      ].join("\n");
    },
  };
}

/** The first of some findings with the same words and the same suggestion. */
function articleOn(same: readonly LocatedFinding[]): string {
  const [{ excerpt, where, cell, within, rule, slip }] = same;
  const { sentence, start, end, suggestions } = excerpt;
  const marked = `${asText(sentence.slice(0, start))}<mark>${asText(sentence.slice(start, end))}</mark>${asText(sentence.slice(end))}`;
  const lines = [...new Set(same.map(({ line }) => line))];
  const place =
    where === "filename"
      ? "in the path"
      : cell
        ? `cell ${cell}`
        : !within && `line${lines[1] ? "s" : ""} ${lines.slice(0, 10).join(", ")}${lines[10] ? "…" : ""}`;
  const notes = [same.length > 1 && `${same.length} times`, place].filter(Boolean).join(", ");
  const reason =
    rule || slip || !suggestions[0]
      ? `<small>${asText(
          describeFinding(same[0])
            .split(" Did you")[0]
            .replace(/^'.*': /, ""),
        )}</small>`
      : "";
  const advice = `${suggestions[0] ? `<ins>${asText(suggestions[0])}</ins>` : ""}${same.every(({ sure }) => sure) ? " <b>sure</b>" : suggestions[0] ? "?" : ""}`;
  return `<article><div dir="auto">${marked}</div><div>${advice}${reason}<small>${notes}</small></div></article>`;
}

function asText(text: string): string {
  return escapeUTF8(printable(text));
}
