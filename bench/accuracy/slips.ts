// How many real slips of grammar are mended, and how often anything but a misspelling is flagged in edited text.
import { PROOFREADING_KINDS } from "../../core/finding.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import { applyReplacements } from "../../core/span.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { percent } from "../../research/evaluation/metrics.ts";
import { reportAlarms } from "./sets.ts";
import { printTable, type System } from "./systems.ts";

const KINDS = ["doubled", "article", "extra", "form", "missing"];

/** Each paragraph is checked alone, and counts as mended if one first suggestion turns it into its correct form. */
export async function reportSlips(data: DataFolder, systems: readonly System[]): Promise<void> {
  const kinds = data.lines("git-slips/meta.tsv").map((line) => line.split("\t")[2]);
  const rows: string[][] = [];
  for (const system of systems) {
    for (const purpose of ["report", "fit"] as const) {
      const { corrupt, correct } = data.half("git-slips", purpose);
      const own = purpose === "fit" ? kinds : kinds.slice(-corrupt.length);
      const outcomes: { kind: string; isMended: boolean }[] = [];
      for (const [index, line] of corrupt.entries()) {
        const text = line.trim();
        const isMended = (await system.check(text, readMarkdown, true)).some(
          ({ start, end, suggestions: [first = ""] }) =>
            applyReplacements(text, [{ start, end, text: first }]) === correct[index].trim(),
        );
        outcomes.push({ kind: own[index], isMended });
      }
      const cells = KINDS.map((kind) => outcomes.filter((one) => one.kind === kind)).map(
        (all) => `${percent(all.filter(({ isMended }) => isMended).length, all.length).toFixed(0)} of ${all.length}`,
      );
      rows.push([`${system.name}, ${purpose === "fit" ? "first half (fitted on)" : "second half"}`, ...cells]);
    }
  }
  printTable("Slips mended by the first suggestion, in percent", ["", ...KINDS], rows);
  const beyondSpelling = systems.map(
    ({ name, check }): System => ({
      name,
      check: async (...given) =>
        (await check(...given)).filter(({ kind }) => PROOFREADING_KINDS.some((one) => one === kind)),
    }),
  );
  await reportAlarms(data, beyondSpelling, true);
}
