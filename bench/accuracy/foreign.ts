// Whether other languages are passed over, and the English of learners is not.

import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import { embeddedLanguages } from "../../models/embedded/embedded.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { manualPages } from "../../research/evaluation/debian.ts";
import { percent, tokensOf } from "../../research/evaluation/metrics.ts";
import { printTable, type System } from "./systems.ts";

const TRANSLATIONS = ["de-DE", "es-ES", "fr-FR", "it-IT", "pt-BR", "nb-NO"];
const PARAGRAPHS = 30;
const FORMS: Record<string, (words: readonly string[]) => string> = {
  paragraphs: (words) => words.join(" "),
  "headings of four words": (words) => `## ${words.slice(0, 4).join(" ")}`,
  "six words within an English sentence": (words) =>
    `The note said that ${words.slice(0, 6).join(" ")} and so we stopped there.`,
};

export async function reportForeign(data: DataFolder, system: System): Promise<void> {
  const paragraphsIn = (locale: string): string[] =>
    manualPages("debian-handbook", `**/${locale}/*.html`).flatMap((page) => page.slice(0, 2));
  // Parts of each translation are still in English.
  const texts = TRANSLATIONS.flatMap((locale) =>
    paragraphsIn(locale)
      .filter((text) => !/\b(?:the|and)\b/i.test(text))
      .slice(0, PARAGRAPHS),
  );
  const rows: string[][] = [];
  for (const [name, form] of Object.entries(FORMS)) {
    const findings = await system.check(texts.map((text) => form(tokensOf(text))).join("\n\n"), readMarkdown, true);
    for (const { anchor, suggestions, sure } of findings)
      console.log(`${Object.values(anchor).join(" | ")} → ${suggestions[0]}${sure ? " (sure)" : ""}`);
    rows.push([`${texts.length} ${name}`, String(findings.length), String(findings.filter(({ sure }) => sure).length)]);
  }
  printTable("Other languages", ["", "alarms", "sure fixes"], rows);

  const passedOver = ["jfleg", "holbrook"].map((set) => {
    const words = data
      .lines(`${set}/corrupt.txt`)
      .flatMap((line) => embeddedLanguages().foreignWords(line.toLowerCase().match(/[\p{L}']+/gu) ?? []));
    return [set, percent(words.filter(Boolean).length, words.length).toFixed(2)];
  });
  printTable("English words taken for foreign", ["", "%"], passedOver);
}
