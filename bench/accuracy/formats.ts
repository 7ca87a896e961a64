// False alarms in marked-up documents, and whether typos are found there as well as in the same prose without markup.

import { readerOf } from "../../api/engine/check-document.ts";
import { readPlainText } from "../../core/prose/formats/plain-text.ts";
import { type Format, formatOfFile } from "../../core/prose/formats.ts";
import type { Reader } from "../../core/prose/prose.ts";
import { applyReplacements, type Replacement } from "../../core/span.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { percent, tokensOf } from "../../research/evaluation/metrics.ts";
import { realisticNoise } from "../../research/evaluation/noise.ts";
import { seededRandom } from "../../research/evaluation/random.ts";
import { distinctPairs } from "../../research/fitting/channel.ts";
import { printTable, type System } from "./systems.ts";

const SETS = ["clean-latex", "clean-rst", "clean-asciidoc"];
/** Lines that are plainly sentences. They are picked without the format's reader, which may not hide any from the test. */
const SENTENCE_LINE = /^[A-Za-z].*(?: [a-z]+,?){6}.*$/gm;
const PLAIN_WORD = /(?<=[a-z,] )[a-z]{4,}(?=[,.]? [A-Za-z])/g;
const TYPO_RATE = 0.25;

export async function reportFormats(data: DataFolder, system: System): Promise<void> {
  const misspell = realisticNoise(distinctPairs(data).filter(({ heldOut, typed }) => heldOut && typed));
  const random = seededRandom(1);
  const rows: (string | number)[][] = [];
  for (const set of SETS) {
    const sum = { words: 0, alarms: 0, typos: 0, inMarkup: 0, inPlainText: 0 };
    for (const { name, text } of data.files(set)) {
      const read = await readerOf(formatOfFile(name) as Format);
      const alarms = await system.check(text, read, false);
      for (const alarm of alarms)
        console.log(`${set}/${name}: ${Object.values(alarm.anchor).join(" | ")} → ${alarm.suggestions[0]}`);
      const typos = [...text.matchAll(SENTENCE_LINE)].flatMap((line) =>
        [...line[0].matchAll(PLAIN_WORD)].flatMap(({ 0: word, index }): Replacement[] => {
          const typo = random() < TYPO_RATE ? misspell([word], random) : undefined;
          return typo ? [{ start: line.index + index, end: line.index + index + word.length, text: typo.text }] : [];
        }),
      );
      const mended = async (source: string, reader: Reader): Promise<number> => {
        const findings = await system.check(source, reader, false);
        const fixes = findings.map(({ text: typed, suggestions }) => `${typed} ${suggestions[0]}`);
        return typos.filter((typo) => {
          const at = fixes.indexOf(`${typo.text} ${text.slice(typo.start, typo.end)}`);
          return at >= 0 && fixes.splice(at, 1);
        }).length;
      };
      const noisy = applyReplacements(text, typos);
      const sentences = noisy.replace(/.+/g, (line) => (line.match(SENTENCE_LINE) ? line : ""));
      sum.words += tokensOf(text).length;
      sum.alarms += alarms.length;
      sum.typos += typos.length;
      sum.inMarkup += await mended(noisy, read);
      sum.inPlainText += await mended(sentences, readPlainText);
    }
    const rate = `${((1000 * sum.alarms) / sum.words).toFixed(2)} (${sum.alarms})`;
    rows.push([set, rate, String(sum.typos), percent(sum.inMarkup, sum.typos), percent(sum.inPlainText, sum.typos)]);
  }
  printTable(
    "Other formats",
    ["", "alarms per 1,000 words", "typos put in", "mended, %", "mended as plain text, %"],
    rows,
  );
}
