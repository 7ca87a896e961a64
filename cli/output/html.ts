import { escapeUTF8 } from "entities";
import { describePlace, type LocatedFinding } from "../../api/public-findings.ts";
import { describeFinding } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import type { Omission } from "../check-inputs.ts";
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
@media (max-width: 40rem) { article { grid-template-columns: 1fr; gap: .25rem } }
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
      if (file.findings.length > 0) sections.push(`<h2>${asText(shownPath(file))}</h2>`);
      let heading: string | undefined;
      for (const finding of file.findings) {
        if (finding.heading !== heading) sections.push(`<h3>${asText(finding.heading ?? "Under no heading")}</h3>`);
        heading = finding.heading;
        sections.push(articleOn(finding));
      }
      totals.files++;
      totals.findings += file.findings.length;
      totals.sure += file.findings.filter(({ sure }) => sure).length;
    },
    finish({ omissions }) {
      const found = `${counted(totals.findings, "finding")} in ${counted(totals.files, "file")}, ${totals.sure} of them sure.`;
      const caveat = process.exitCode === EXIT.failure ? " Some files could not be checked." : "";
      return [
        HEAD,
        `<p>${found} A sure fix is safe to make unseen; the others are questions.${caveat}</p>`,
        ...listOf("Not checked", omissions, false),
        ...sections,
        ...listOf("Passed over", omissions, true),
        "",
      ].join("\n");
    },
  };
}

function articleOn(finding: LocatedFinding): string {
  const { excerpt, where, cell, within, line, sure } = finding;
  const { sentence, start, end, suggestions } = excerpt;
  const marked = `${asText(sentence.slice(0, start))}<mark>${asText(sentence.slice(start, end))}</mark>${asText(sentence.slice(end))}`;
  const inText = cell ? `cell ${cell}` : `line ${line}`;
  const place = where === "filename" ? "in the path" : within ? describePlace(finding.place) : inText;
  const reason = describeFinding(finding).replace(/^'.*?': | ?[Dd]id you mean .*/g, "");
  const advice = suggestions[0] ? `<ins>${asText(suggestions[0])}</ins>${sure ? " <b>sure</b>" : "?"}` : "";
  return `<article><div dir="auto">${marked}</div><div>${advice}${reason && `<small>${asText(reason)}</small>`}<small>${place}</small></div></article>`;
}

function listOf(title: string, omissions: readonly Omission[], areExpected: boolean): string[] {
  const own = omissions.filter(({ isExpected = false }) => isExpected === areExpected);
  const items = own.map(({ message }) => `<li>${asText(message)}</li>`);
  return items[0] ? [`<h2>${title}</h2>`, `<ul>${items.join("\n")}</ul>`] : [];
}

function asText(text: string): string {
  return escapeUTF8(printable(text));
}
