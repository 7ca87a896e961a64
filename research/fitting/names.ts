// Fits the judge of names: on those that well-kept packages define, as they are and with real typos put in.
import { readerOf } from "../../api/engine/check-document.ts";
import type { DecisionModel } from "../../core/decision/decision-model.ts";
import { countEach } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { evidenceIn, judgedPartsOf } from "../../core/identifiers/identifier-windows.ts";
import { createPartReader, type Evidence } from "../../core/identifiers/judge.ts";
import { casingOf, inCasing, SHORTEST_KNOWN_TYPO } from "../../core/lexicon/casing.ts";
import { createWordReader, namesIn } from "../../core/vocabulary/file-words.ts";
import { ProjectWords } from "../../core/vocabulary/project-words.ts";
import { embeddedChannel, embeddedLexicon } from "../../models/embedded/embedded.ts";
import type { DataFolder } from "../evaluation/data-folder.ts";
import { pick, type Random, seededRandom } from "../evaluation/random.ts";
import { packagesTo, sourceFilesIn } from "../evaluation/source-code.ts";
import { mistype } from "../evaluation/typos.ts";
import { distinctPairs } from "./channel.ts";
import { fitDecisionModel } from "./decision.ts";
import type { Example } from "./fit-decision.ts";

const PACKAGES = 150;
/** A package is well kept if fewer of its names than this share hold a known misspelling. */
const MOST_MISSPELLED = 0.002;
/** The share of long parts that get a typo. Real code has far fewer, so each counts for less. */
const PLANTED = { share: 0.2, weight: 0.08 };

export async function fitNames(data: DataFolder): Promise<DecisionModel> {
  const typosOf = new Map<string, string[]>();
  const seen = [...data.minedFixes(), ...distinctPairs(data).filter(({ typed, heldOut }) => typed && !heldOut)];
  for (const { wrong, right } of seen)
    if (/^[a-z]+$/.test(wrong) && !embeddedLexicon().findListed(wrong)) cached(typosOf, right, () => []).push(wrong);
  const [random, examples] = [seededRandom(1), [] as Example[][]];
  for (const root of packagesTo("fit", PACKAGES)) examples.push(await examplesIn(root, typosOf, random));
  return fitDecisionModel("names", examples.flat());
}

async function examplesIn(root: string, typosOf: ReadonlyMap<string, string[]>, random: Random): Promise<Example[]> {
  const [lexicon, files] = [embeddedLexicon(), sourceFilesIn(root)];
  const [read, wordsIn] = [createPartReader(lexicon, embeddedChannel), createWordReader(lexicon)];
  const words = files.map(({ text }) => wordsIn(text, true));
  const filesWith = countEach(words.flatMap((own) => [...own]));
  const filesNaming = countEach(files.flatMap(({ text }) => [...namesIn(text, true)]));
  const [examples, done] = [[] as Example[], new Set<string>()];
  let misspelled = 0;
  function add(part: string, evidence: Evidence, meant?: string): void {
    const readings = read(part, evidence);
    const outcome = meant ? readings.findIndex(({ word }) => word === meant) : "typed";
    const [features, weight] = [readings.map((one) => one.features), meant ? PLANTED.weight : 1];
    if (outcome !== -1 && features[0]) examples.push({ features, alternatives: features.length, outcome, weight });
  }
  for (const [index, { text, format }] of files.entries()) {
    // A file is often checked without its project.
    const others = new ProjectWords((key) => (filesWith.get(key) ?? 0) - Number(words[index].has(key)), lexicon);
    const project = random() < 0.7 ? others : undefined;
    const evidence = evidenceIn(text, lexicon, project);
    for (const { start, end } of (await readerOf(format))(text, { check: ["identifier"] }).identifiers ?? []) {
      const name = text.slice(start, end);
      for (const { text: part } of done.has(name) ? [] : judgedPartsOf(name, lexicon)) {
        const word = part.toLowerCase();
        if (word.length >= SHORTEST_KNOWN_TYPO && !lexicon.findListed(word) && lexicon.isMisspelling(word))
          misspelled++;
        else if (!project?.isWidespread(word)) add(part, evidence);
        if (word.length < 4 || random() > PLANTED.share * Math.min(1, word.length / 8) ** 2) continue;
        const real = random() < 0.85 && pick(typosOf.get(word) ?? [], random);
        if (!real && (!(lexicon.findListed(word) || evidence.usesOf(word) > 3) || random() < 0.6)) continue;
        const isHeld = casingOf(part) === "capitalized" && random() < 0.02;
        const typo = isHeld ? word : real || mistype(word, random);
        // Its writer may make it again in other names, and other files may use the name.
        const uses = random() < 0.8 ? 1 : Math.ceil(random() * evidence.usesOf(word));
        const planted: Evidence = {
          ...evidence,
          usesOf: (one) => evidence.usesOf(one) + (one === typo ? uses : one === word ? -uses : 0),
          filesWith: (one) =>
            evidence.filesWith(one) + (one === typo && project ? (filesNaming.get(name) ?? 1) - 1 : 0),
        };
        add(isHeld ? part.slice(0, 2).toUpperCase() + part.slice(2) : inCasing(casingOf(part), typo), planted, word);
      }
      done.add(name);
    }
  }
  return misspelled < MOST_MISSPELLED * done.size ? examples : [];
}
