// Prints the tables of docs/accuracy.md. Usage: npm run bench:accuracy -- DATA [SECTION…]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_MODEL, type ModelChoice } from "../api/engine/models.ts";
import { BEST_SCORE_WINS } from "../core/decision/decision-model.ts";
import { DataFolder } from "../research/evaluation/data-folder.ts";
import { drawChart } from "./accuracy/chart.ts";
import { reportEveryday, reportSearchCost } from "./accuracy/everyday.ts";
import { reportForeign } from "./accuracy/foreign.ts";
import { reportFormats } from "./accuracy/formats.ts";
import { reportOracle } from "./accuracy/oracle.ts";
import { peers } from "./accuracy/peers.ts";
import { reportAlarms, reportErrorTypes, reportRobustness, reportSets } from "./accuracy/sets.ts";
import { nlmspellSystem } from "./accuracy/systems.ts";

const [folder, ...wanted] = process.argv.slice(2);
const data = new DataFolder(folder);
const defaults: ModelChoice = { model: DEFAULT_MODEL, channel: "learned" };
const models = await Promise.all(
  [DEFAULT_MODEL, "ngram", "unigram"].map((model) => nlmspellSystem(model, { ...defaults, model })),
);
const [neural, ngram] = models;

const sections: Record<string, () => Promise<unknown>> = {
  sets: async () => reportErrorTypes(models, await reportSets(data, models)),
  async alarms() {
    await reportAlarms(data, [neural, ngram], true);
    await reportSearchCost(data, defaults);
  },
  everyday: () => reportEveryday(data, [neural, ngram]),
  formats: () => reportFormats(data, neural),
  foreign: () => reportForeign(data, neural),
  robustness: () => reportRobustness(data, models),
  async parts() {
    const steps = [
      await nlmspellSystem("Trigrams, flat λ (NgramSpell)", { model: "ngram", channel: "flat" }),
      await nlmspellSystem("Neural model, flat λ (NLMspell)", { ...defaults, channel: "flat" }),
      await nlmspellSystem("+ learned channel and confusions", defaults, BEST_SCORE_WINS),
      { ...neural, name: "+ fitted decision (the default)" },
    ];
    await reportSets(data, steps, ["git-typos", "jfleg"]);
    await reportAlarms(data, steps.slice(2), false);
  },
  oracle: () => reportOracle(data),
  async peers() {
    const systems = [...models, ...(await peers())];
    const results = await reportSets(data, systems, ["git-typos", "jfleg"]);
    const alarms = await reportAlarms(data, systems, false);
    const rows = systems.map((system, index) => ({
      name: system.name,
      ours: models.includes(system),
      f: results[index][0].correction.f,
      alarms: alarms[index],
    }));
    writeFileSync(join(import.meta.dirname, "../docs/accuracy.svg"), drawChart(rows));
  },
};

for (const name of wanted.length > 0 ? wanted : Object.keys(sections)) {
  if (!Object.hasOwn(sections, name)) throw new Error(`The sections are ${Object.keys(sections).join(", ")}.`);
  await sections[name]();
}
