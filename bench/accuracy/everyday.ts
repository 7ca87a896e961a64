// What a user meets in a mostly clean document: lone typos, confusions, sure fixes, suggestions and the cost of the search.

import { openDocument } from "../../api/engine/check-document.ts";
import type { ModelChoice } from "../../api/engine/models.ts";
import { fixesOf } from "../../core/finding.ts";
import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import { findWords } from "../../core/prose/words.ts";
import { applyReplacements, contains, overlaps, type Replacement } from "../../core/span.ts";
import { groupTokens } from "../../research/evaluation/alignment.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { evaluateLines } from "../../research/evaluation/evaluate-lines.ts";
import { lineDocument } from "../../research/evaluation/line-document.ts";
import { percent, tokensOf } from "../../research/evaluation/metrics.ts";
import { pick, seededRandom } from "../../research/evaluation/random.ts";
import { cachedCorrector } from "../../research/evaluation/search-cache.ts";
import { CLEAN_SETS, printTable, reportedSet, type System, score } from "./systems.ts";

const WORDS_PER_TYPO = 500;
const WORDS_PER_CONFUSION = 200;
/** The classics of style guides, chosen without a look at the product's own list. */
const COMMON_CONFUSIONS =
  `their/there then/than its/it's form/from lose/loose your/you're to/too affect/effect whether/weather
  where/were accept/except quite/quiet whose/who's principal/principle of/off know/no`
    .split(/\s+/)
    .map((pair) => pair.split("/"));
const CONFIDENCE_STEPS = [0, 0.5, 0.7, 0.9, 0.97, 1.01];

export async function reportEveryday(data: DataFolder, systems: readonly System[]): Promise<void> {
  const columns: Record<string, string | number>[] = [];
  for (const system of systems) {
    columns.push({
      "Recall on the dense file": (await score(system, reportedSet(data, "git-typos"))).correction.recall,
      "Recall of a lone typo": await loneTypoRecall(data, system),
      "Confusions rightly fixed": await confusionRecall(data, system),
      ...(await suggestionQuality(data, system)),
    });
  }
  printTable(
    "In percent",
    ["", ...systems.map(({ name }) => name)],
    Object.keys(columns[0]).map((row) => [row, ...columns.map((column) => column[row])]),
  );
}

export async function reportSearchCost(data: DataFolder, choice: ModelChoice): Promise<void> {
  const corrector = await cachedCorrector(choice);
  const rows: (string | number)[][] = [];
  for (const set of CLEAN_SETS) {
    const sum = { pass: 0, search: 0 };
    for (const { request } of data.files(set).flatMap(({ text }) => openDocument(text, readMarkdown).windows)) {
      const { tokens } = await corrector.correct(request);
      sum.pass += tokens.pass;
      sum.search += tokens.search;
    }
    rows.push([set, String(sum.pass), String(sum.search), percent(sum.search, sum.pass)]);
  }
  printTable("Tokens", ["", "one pass", "search", "added, %"], rows);
}

function cleanTexts(data: DataFolder): string[] {
  return CLEAN_SETS.flatMap((set) => data.files(set)).map(({ text }) => text);
}

/** Each `git-typos` paragraph is added to a clean document, as many to each as make one typo in 500 words. */
async function loneTypoRecall(data: DataFolder, system: System): Promise<number> {
  const set = reportedSet(data, "git-typos");
  const hosts = cleanTexts(data);
  const predicted: string[] = [];
  for (let turn = 0; predicted.length < set.corrupt.length; turn++) {
    let text = hosts[turn % hosts.length];
    const guests = set.corrupt.slice(
      predicted.length,
      predicted.length + Math.max(1, Math.floor(tokensOf(text).length / WORDS_PER_TYPO)),
    );
    const spans = guests.map((guest) => {
      text += `\n\n${guest.trimStart()}`;
      return { start: text.length - guest.trimStart().length, end: text.length };
    });
    const findings = await system.check(text, readMarkdown, true);
    for (const span of spans)
      predicted.push(
        applyReplacements(
          text,
          fixesOf(
            findings.filter((one) => contains(span, one)),
            true,
          ),
          span,
        ),
      );
  }
  return evaluateLines({ ...set, predicted }, false).correction.recall;
}

/** Every pair is drawn equally often, where a document has its words. */
async function confusionRecall(data: DataFolder, system: System): Promise<string> {
  const random = seededRandom(1);
  let [swaps, fixed] = [0, 0];
  for (const text of cleanTexts(data)) {
    const words = readMarkdown(text).paragraphs.flatMap((paragraph) =>
      findWords(paragraph).map((word) => ({ ...word, ...paragraph.toSource(word) })),
    );
    const chosen: (Replacement & { meant: string })[] = [];
    for (let tries = 0; tries < 2000 && chosen.length < words.length / WORDS_PER_CONFUSION; tries++) {
      const pair = pick(COMMON_CONFUSIONS, random);
      const word = pick(
        words.filter((one) => pair.includes(one.text.toLowerCase())),
        random,
      );
      if (!word || chosen.some(({ start }) => Math.abs(start - word.start) < 100)) continue;
      const other = pair[1 - pair.indexOf(word.text.toLowerCase())];
      chosen.push({ start: word.start, end: word.end, text: inCasing(casingOf(word.text), other), meant: word.text });
    }
    const findings = await system.check(
      applyReplacements(
        text,
        chosen.sort((a, b) => a.start - b.start),
      ),
      readMarkdown,
      true,
    );
    let shift = 0;
    for (const { start, end, text: typed, meant } of chosen) {
      fixed += Number(
        findings.some((one) => one.start === start + shift && one.suggestions[0]?.replace("’", "'") === meant),
      );
      shift += typed.length - (end - start);
      swaps++;
    }
  }
  return `${percent(fixed, swaps).toFixed(1)} of ${swaps}`;
}

async function suggestionQuality(data: DataFolder, system: System): Promise<Record<string, string | number>> {
  const set = reportedSet(data, "git-typos");
  const { source, read } = lineDocument(set.corrupt, readMarkdown);
  const errors = errorsIn(set.corrupt, set.correct);
  const judged = (await system.check(source, read, true)).map((finding) => {
    const error = errors.find((one) => overlaps(one, finding));
    const mends = (text: string): boolean =>
      error !== undefined &&
      contains(error, finding) &&
      applyReplacements(source, [{ ...finding, text }], error) === error.text;
    return { ...finding, found: error !== undefined, rank: finding.suggestions.findIndex(mends) };
  });
  const share = (among: typeof judged, worstRank: number): string =>
    `${percent(among.filter(({ rank }) => rank >= 0 && rank <= worstRank).length, among.length).toFixed(1)} of ${among.length}`;
  const sure = judged.filter((one) => one.sure);
  const bands = CONFIDENCE_STEPS.slice(1).map((high, index) => {
    const low = CONFIDENCE_STEPS[index];
    return [
      `Right at confidence ${low} to ${Math.min(1, high)}`,
      share(
        judged.filter(({ confidence }) => confidence >= low && confidence < high),
        0,
      ),
    ];
  });
  return {
    "Right word in the first five, of errors found": share(
      judged.filter(({ found }) => found),
      4,
    ),
    "Sure fixes that are right": share(sure, 0),
    "Errors that a sure fix mends": percent(sure.filter(({ rank }) => rank === 0).length, errors.length),
    ...Object.fromEntries(bands),
  };
}

/** The wrong tokens of the joined lines, each with what it should be. */
function errorsIn(corrupt: readonly string[], correct: readonly string[]): Replacement[] {
  let offset = 0;
  return corrupt.flatMap((line, index) => {
    const tokens = Array.from(line.matchAll(/\S+/g), (match) => ({
      start: offset + match.index,
      end: offset + match.index + match[0].length,
    }));
    const meant = tokensOf(correct[index]);
    offset += line.length + 1;
    return groupTokens(tokensOf(line), meant)
      .filter(({ error }) => error)
      .map(({ source, target }) => ({
        start: tokens[source[0]].start,
        end: tokens[source[source.length - 1]].end,
        text: target.map((at) => meant[at]).join(" "),
      }));
  });
}
