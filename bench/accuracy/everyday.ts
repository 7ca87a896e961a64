// What a user meets in a mostly clean document: lone typos, confusions, sure fixes and suggestions.

import { fixesOf } from "../../core/finding.ts";
import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import { isWritersChoice } from "../../core/lexicon/english/choices.ts";
import type { Entry } from "../../core/lexicon/lexicon.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import { applyReplacements, contains, overlaps, type Replacement } from "../../core/span.ts";
import { embeddedChannel, embeddedLexicon } from "../../models/embedded/embedded.ts";
import { groupTokens } from "../../research/evaluation/alignment.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { evaluateLines } from "../../research/evaluation/evaluate-lines.ts";
import { lineDocument } from "../../research/evaluation/line-document.ts";
import { percent, tokensOf } from "../../research/evaluation/metrics.ts";
import { pick } from "../../research/evaluation/random.ts";
import { type Planter, plantedRecall } from "./planted.ts";
import { CLEAN_SETS, printTable, reportedSet, type System, score } from "./systems.ts";

const WORDS_PER_TYPO = 500;
const COMMON_WORD = -12;
/** The classics of style guides. They are on our own list of confusions, so they are the easy case. */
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
      "Confusions rightly fixed": await plantedRecall(cleanTexts(data), system, plantConfusion),
      "Swaps that are not on the list": await plantedRecall(cleanTexts(data), system, plantOtherWord),
      ...(await suggestionQuality(data, system)),
    });
  }
  printTable(
    "In percent",
    ["", ...systems.map(({ name }) => name)],
    Object.keys(columns[0]).map((row) => [row, ...columns.map((column) => column[row])]),
  );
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
const plantConfusion: Planter = (words, random) => {
  const pair = pick(COMMON_CONFUSIONS, random);
  const word = pick(
    words.filter((one) => pair.includes(one.text.toLowerCase())),
    random,
  );
  return word && { word, typed: inCasing(casingOf(word.text), pair[1 - pair.indexOf(word.text.toLowerCase())]) };
};

/** Any common word one edit away that is neither on our list of confusions nor another form of the same word. */
const plantOtherWord: Planter = (words, random) => {
  const word = pick(words, random);
  const meant = casingOf(word.text) === "lower" ? embeddedLexicon().findListed(word.text) : undefined;
  const others = (meant ? embeddedLexicon().near(meant.word, 1) : []).filter(
    ({ entry }) =>
      entry.flags !== 0 &&
      entry.capitals === 0 &&
      entry.word.length > 1 &&
      entry.logFrequency >= COMMON_WORD &&
      !isWritersChoice(entry, meant as Entry) &&
      !embeddedChannel().confusionsOf(entry.word).has(word.text),
  );
  return others.length > 0 ? { word, typed: pick(others, random).entry.word } : undefined;
};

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
