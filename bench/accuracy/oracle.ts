import { readFileSync } from "node:fs";
import { join } from "node:path";
import { embeddedFlatChannel, embeddedLexicon } from "../../models/embedded/embedded.ts";
import { openNetwork } from "../../models/folder/open-network.ts";
import { SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { fetchModel, sourceOf } from "../../models/hub/install.ts";
import { createSubwordEncoder } from "../../models/network/subwords.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { evaluateLines } from "../../research/evaluation/evaluate-lines.ts";
import { tokensOf } from "../../research/evaluation/metrics.ts";
import { nlmspellSystem, printTable, reportedSet, score } from "./systems.ts";
import { thesisSearch } from "./thesis-search.ts";

const LINES = 50;
const LINE_WORDS = { least: 8, most: 25 };

/** Our search against the thesis's, both with the same model and the flat channel. */
export async function reportOracle(data: DataFolder): Promise<void> {
  const all = reportedSet(data, "wiki-artificial");
  const chosen = [...all.corrupt.keys()].filter((index) => {
    const words = tokensOf(all.correct[index]).length;
    return all.corrupt[index] !== all.correct[index] && words >= LINE_WORDS.least && words <= LINE_WORDS.most;
  });
  const [corrupt, correct] = [all.corrupt, all.correct].map((lines) =>
    chosen.slice(0, LINES).map((index) => lines[index]),
  );
  const ours = await score(await nlmspellSystem("", { model: SMOLLM2_135M.name, channel: "flat" }), {
    ...all,
    corrupt,
    correct,
  });

  const tokenizer = JSON.parse(readFileSync(join(await fetchModel(SMOLLM2_135M, () => {}), "tokenizer.json"), "utf8"));
  const parts = {
    network: await openNetwork(sourceOf(SMOLLM2_135M), { runtime: "onnx", onProgress: () => {} }),
    encoder: createSubwordEncoder(tokenizer),
    // Byte-level spellings of a space and of a line break.
    spaceTokens: Object.entries<number>(tokenizer.model.vocab).flatMap(([spelling, id]) =>
      /^[ĠĊ]/.test(spelling) ? id : [],
    ),
    lexicon: embeddedLexicon(),
    lambda: embeddedFlatChannel(SMOLLM2_135M.name).cost("a", "b"),
  };
  const predicted: string[] = [];
  for (const line of corrupt) predicted.push(await thesisSearch(line, parts));
  const results = { "The thesis's search": evaluateLines({ corrupt, correct, predicted }, false), Ours: ours };
  printTable(
    `On ${corrupt.length} noisy lines`,
    ["", "precision", "recall", "F"],
    Object.entries(results).map(([name, { correction }]) => [
      name,
      correction.precision,
      correction.recall,
      correction.f,
    ]),
  );
}
