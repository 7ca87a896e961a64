// Prints the tables of docs/accuracy.md. Usage: npm run bench:accuracy -- DATA [SECTION…] [--only SYSTEM]…
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { MEASURED_LANGUAGES } from "../api/engine/hunspell-search.ts";
import { BUILTIN_MODEL, choiceOf, DEFAULT_MODEL } from "../api/engine/model-choice.ts";
import { BEST_SCORE_WINS } from "../core/decision/decision-model.ts";
import { DataFolder } from "../research/evaluation/data-folder.ts";
import { drawChart } from "./accuracy/chart.ts";
import { reportEveryday } from "./accuracy/everyday.ts";
import { reportForeign } from "./accuracy/foreign.ts";
import { reportFormats } from "./accuracy/formats.ts";
import { reportHarderText } from "./accuracy/harder-text.ts";
import { reportOracle } from "./accuracy/oracle.ts";
import { reportHandbook, reportRealTypos } from "./accuracy/other-languages.ts";
import { peers, peersIn, wholeHarper } from "./accuracy/peers.ts";
import { reportProofreading } from "./accuracy/proofreading.ts";
import { reportAlarms, reportErrorTypes, reportRobustness, reportSets } from "./accuracy/sets.ts";
import { reportSlips } from "./accuracy/slips.ts";
import { nlmspellSystem, nlmspellSystemIn, proofreadingSystem, type System } from "./accuracy/systems.ts";

const { values, positionals } = parseArgs({
  options: { only: { type: "string", multiple: true } },
  allowPositionals: true,
});
const [folder, ...wanted] = positionals;
const data = new DataFolder(folder);
const defaults = choiceOf({});
const unscreened = choiceOf({ screen: false });
const builtin = choiceOf({ model: BUILTIN_MODEL });
const neural = await nlmspellSystem(DEFAULT_MODEL, defaults);
const fullSearch = await nlmspellSystem("--no-screen", unscreened);
const isWanted = ({ name }: Pick<System, "name">): boolean => values.only?.includes(name) ?? true;
const contextual = [
  neural,
  fullSearch,
  await nlmspellSystem(BUILTIN_MODEL, builtin),
  await nlmspellSystem("ngram", choiceOf({ model: "ngram" })),
].filter(isWanted);
const models = [...contextual, await nlmspellSystem("unigram", choiceOf({ model: "unigram" }))].filter(isWanted);

const proofreaders = [
  await proofreadingSystem(DEFAULT_MODEL, defaults),
  await proofreadingSystem(BUILTIN_MODEL, builtin),
].filter(isWanted);

const MEASURED = Object.keys(MEASURED_LANGUAGES);
const ownIn = async (locale: string): Promise<System[]> =>
  [
    ...(MEASURED.includes(locale) ? [await nlmspellSystemIn(locale, DEFAULT_MODEL, choiceOf({}))] : []),
    await nlmspellSystemIn(locale, "ngram", choiceOf({ model: "ngram" })),
  ].filter(isWanted);

const sections: Record<string, () => Promise<unknown>> = {
  sets: async () => reportErrorTypes(models, await reportSets(data, models)),
  alarms: () => reportAlarms(data, models, true),
  everyday: () => reportEveryday(data, contextual),
  slips: () => reportSlips(data, proofreaders),
  proofreading: () => reportProofreading(data, [...proofreaders, wholeHarper()].filter(isWanted)),
  harder: () => reportHarderText(data, [neural], true),
  formats: () => reportFormats(data, neural),
  foreign: () => reportForeign(data, neural),
  languages: () =>
    reportRealTypos(data, MEASURED, async (locale) => [...(await ownIn(locale)), ...(await peersIn(locale, isWanted))]),
  handbook: () => reportHandbook([...MEASURED, "it", "ru"], ownIn),
  robustness: () => reportRobustness(data, models),
  async parts() {
    const steps = [
      await nlmspellSystem("Trigrams, flat λ (NgramSpell)", { model: "ngram", channel: "flat" }),
      await nlmspellSystem("Neural model, flat λ (NLMspell)", choiceOf({ channel: "flat" })),
      await nlmspellSystem("+ learned channel and confusions", unscreened, BEST_SCORE_WINS),
      { ...fullSearch, name: "+ fitted decision" },
      { ...neural, name: "+ screen (the default)" },
    ];
    await reportSets(data, steps, ["git-typos", "jfleg"]);
    await reportAlarms(data, steps.slice(2), false);
  },
  oracle: () => reportOracle(data),
  async peers() {
    const systems = [...models.filter((system) => system !== fullSearch), ...(await peers())];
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
