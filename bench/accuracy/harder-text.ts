// Fiction, science and a project's manual: their false alarms, and whether typos in them are found as in plain prose.

import { readerOf } from "../../api/engine/check-document.ts";
import type { Finding } from "../../core/finding.ts";
import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import { formatOfFile, PLAIN_TEXT } from "../../core/prose/formats.ts";
import type { Reader } from "../../core/prose/prose.ts";
import { findWords } from "../../core/prose/words.ts";
import { applyReplacements, type Replacement } from "../../core/span.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { percent, tokensOf } from "../../research/evaluation/metrics.ts";
import { pick, type Random, seededRandom } from "../../research/evaluation/random.ts";
import { printTable, type System } from "./systems.ts";

/** The last one is the yardstick. */
const SETS = ["clean-fiction", "clean-science", "clean-project", "clean-general"];
/** The other lists are mostly the spellings of children. */
const TYPO_LISTS = ["wikipedia", "toefl-spell", "aspell"];
/** Far enough apart that the document does not count as noisy. */
const WORDS_PER_TYPO = 80;

interface Typo extends Replacement {
  readonly meant: string;
}

/** With `list`, each alarm and each missed typo is printed too. */
export async function reportHarderText(data: DataFolder, systems: readonly System[], list: boolean): Promise<void> {
  const lists = data.pairLists();
  const typosOf = new Map<string, string[]>();
  for (const { wrong: typed, right: meant } of TYPO_LISTS.flatMap((name) => lists.get(name) ?? []))
    if (/^[a-z]+$/.test(typed) && typed !== meant) typosOf.set(meant, [...(typosOf.get(meant) ?? []), typed]);

  const rows: (string | number)[][] = [];
  for (const system of systems) {
    for (const set of SETS) {
      const random = seededRandom(1);
      const sum = { words: 0, alarms: 0, sure: 0, typos: 0, flagged: 0, mended: 0 };
      for (const { name, text } of data.files(set)) {
        const read = await readerOf(formatOfFile(name) ?? PLAIN_TEXT);
        const spellingIn = async (source: string): Promise<Finding[]> =>
          (await system.check(source, read, name.endsWith(".md"))).filter(({ kind }) => kind !== "grammar");
        const show = (source: string, { start, end }: Replacement | Finding, note: string): void => {
          const context = `${source.slice(Math.max(0, start - 30), start)}[${source.slice(start, end)}]${source.slice(end, end + 20)}`;
          if (list) console.log(`${system.name}, ${set}: ${context.replace(/\s+/g, " ")} ${note}`);
        };
        sum.words += tokensOf(text).length;
        for (const alarm of await spellingIn(text)) {
          sum.alarms++;
          sum.sure += Number(alarm.sure);
          show(text, alarm, `→ ${alarm.suggestions[0]} (${alarm.confidence}${alarm.sure ? ", sure" : ""})`);
        }

        const typos = typosFor(text, read, typosOf, random);
        const noisy = applyReplacements(text, typos);
        const findings = await spellingIn(noisy);
        let shift = 0;
        for (const typo of typos) {
          const start = typo.start + shift;
          const found = findings.find((one) => one.start <= start && start < one.end);
          shift += typo.text.length - (typo.end - typo.start);
          sum.typos++;
          sum.flagged += Number(found !== undefined);
          sum.mended += Number(found?.suggestions[0]?.replace("’", "'") === typo.meant);
          if (!found) show(noisy, { ...typo, start, end: typo.end + shift }, `is missed for ${typo.meant}`);
        }
      }
      rows.push([
        `${system.name}, ${set}`,
        `${((1000 * sum.alarms) / sum.words).toFixed(2)} (${sum.alarms})`,
        String(sum.sure),
        String(sum.typos),
        percent(sum.flagged, sum.typos),
        percent(sum.mended, sum.typos),
      ]);
    }
  }
  printTable("Harder text", ["", "alarms per 1,000 words", "sure", "planted", "flagged, %", "mended, %"], rows);
}

/** One typo in each stretch of words. Every misspelling on record is as likely as another, so hard words get more. */
function typosFor(text: string, read: Reader, typosOf: ReadonlyMap<string, string[]>, random: Random): Typo[] {
  const words = read(text).paragraphs.flatMap((paragraph) =>
    findWords(paragraph).map((word) => ({ ...paragraph.toSource(word), meant: word.text })),
  );
  const typos: Typo[] = [];
  for (let first = 0; first < words.length; first += WORDS_PER_TYPO) {
    const stretch = words.slice(first, first + WORDS_PER_TYPO);
    const choices = [...new Map(stretch.map((word) => [word.meant, word])).values()]
      .filter(({ start, end, meant }) => text.slice(start, end) === meant)
      .flatMap((word) =>
        (typosOf.get(word.meant.toLowerCase()) ?? []).map((typed) => ({
          ...word,
          text: inCasing(casingOf(word.meant), typed),
        })),
      );
    if (choices.length > 0) typos.push(pick(choices, random));
  }
  return typos;
}
