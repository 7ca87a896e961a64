import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openDocument } from "../../../api/engine/check-document.ts";
import { UNSCORED } from "../../../core/corrector.ts";
import { decide, weigh } from "../../../core/decision/decide.ts";
import { BEST_SCORE_WINS, logOdds } from "../../../core/decision/decision-model.ts";
import { NO_SHIFTS, priorShiftsOf } from "../../../core/decision/error-rates.ts";
import { featuresOf } from "../../../core/decision/features.ts";
import { NO_PREFERENCES } from "../../../core/preferences.ts";
import { readPlainText } from "../../../core/prose/formats/plain-text.ts";
import { embeddedDecision } from "../../../models/embedded/embedded.ts";
import { readDecision } from "../../../models/folder/model-folder.ts";

const MODEL = { ...BEST_SCORE_WINS, sureAt: 0.95 };
const FORMAT_1 = `${import.meta.dirname}/../../fixtures/models-1/transformer`;

/** A sentence around a word, and a detection that gives each alternative these log-odds. */
function detected(typed: string, scores: Record<string, number>, preferences = {}) {
  const document = openDocument(`We saw the ${typed} there.`, readPlainText, { ...NO_PREFERENCES, ...preferences });
  const alternatives = Object.entries(scores).map(([text, score]) => ({ ...UNSCORED, text, score, edits: 1 }));
  const place = { start: 11, end: 11 + typed.length, tied: false, opensSentence: false };
  const detection = { ...place, typed, logProbability: -10, rivalScore: 0, alternatives };
  return { document, window: document.windows[0], detection };
}

function flags(typed: string, scores: Record<string, number>, preferences = {}, model = MODEL) {
  const { document, window, detection } = detected(typed, scores, preferences);
  return decide(window, weigh(window, { detections: [detection] }, document, model), document, NO_SHIFTS);
}

test("the confidence is the first suggestion's share of the odds, and only a high one is probable", () => {
  expect(flags("form", { farm: Math.log(6), fort: Math.log(3) })).toMatchObject([
    { kind: "real-word", suggestions: ["farm", "fort"], confidence: expect.closeTo(0.6), isProbable: false },
  ]);
  expect(flags("form", { farm: 4 })).toMatchObject([{ isProbable: true }]);
  expect(flags("form", { farm: 40 }, {}, BEST_SCORE_WINS)).toMatchObject([{ isProbable: false }]);
});

test("an unknown word is flagged by the sum of its alternatives, and a listed one only by the best", () => {
  const scores = { farm: -0.5, fort: -0.5, firm: -0.5 };
  expect(flags("fqrm", scores)).toMatchObject([{ kind: "non-word" }]);
  expect(flags("form", scores)).toEqual([]);
});

test.each([
  ["low", 1.7, 0],
  ["low", 1.9, 1],
  ["normal", -0.1, 0],
  ["high", -1, 1],
])("at the sensitivity %s, log-odds of %d give %d flags", (sensitivity, farm, count) => {
  expect(flags("form", { farm }, { sensitivity })).toHaveLength(count);
});

test("many errors raise the prior of one more, but one odd word that recurs does not", () => {
  const weighed = (typed: string) => {
    const { document, window, detection } = detected(typed, { farm: 5 });
    return weigh(window, { detections: [detection] }, document, MODEL);
  };
  const typos = Array.from("bcdghjklnp", (letter) => `f${letter}rm`);
  expect(priorShiftsOf(typos.flatMap(weighed), 200).spelling).toBeGreaterThanOrEqual(1);
  expect(priorShiftsOf(typos.flatMap(weighed), 2000).spelling).toBe(0);
  expect(priorShiftsOf(Array(10).fill("fqrm").flatMap(weighed), 200).spelling).toBe(0);
});

test("a known misspelling is flagged whatever the odds", () => {
  expect(flags("recieve", { receive: -9 })).toMatchObject([{ suggestions: ["receive"], isProbable: false }]);
});

test("a long known misspelling is probable at lower odds than a short or a new one", () => {
  expect(flags("recieve", { receive: 2 })).toMatchObject([{ isProbable: true }]);
  expect(flags("recieve", { receive: 2 }, {}, BEST_SCORE_WINS)).toMatchObject([{ isProbable: false }]);
  expect(flags("whcih", { which: 2 })).toMatchObject([{ isProbable: false }]);
  expect(flags("rqceive", { receive: 2 })).toMatchObject([{ isProbable: false }]);
});

test("the spellings of two dialects are one suggestion, in the chosen one", () => {
  expect(flags("colr", { color: 1, colour: 0 }, { dialect: "british" })).toMatchObject([{ suggestions: ["colour"] }]);
});

test.each(["ngram", "builtin", "smollm2-135m", "smollm2-135m-screened", "hunspell"])(
  "the trees of %s were fitted on today's features",
  (name) => {
    const { document, window, detection } = detected("form", { farm: 1 });
    const [features] = featuresOf(detection, window, document);
    expect(Object.keys(embeddedDecision(name).alternative.weights).sort()).toEqual(Object.keys(features).sort());
  },
);

test("trees of format 1, which go by position, give the same odds by name", () => {
  const stored = JSON.parse(readFileSync(`${FORMAT_1}/decision.json`, "utf8"));
  const row = stored.features.map((_, index) => Math.sin(index) + 0.5);
  const leaf = (tree) => (Array.isArray(tree) ? leaf(tree[row[tree[0]] < tree[1] ? 2 : 3]) : tree);
  const { bias, weights, trees } = stored.alternative;
  const odds = [...weights.map((weight, index) => weight * row[index]), ...trees.map(leaf)].reduce(
    (a, b) => a + b,
    bias,
  );
  const named = Object.fromEntries(stored.features.map((name, index) => [name, row[index]]));
  expect(logOdds(readDecision(FORMAT_1).alternative, named)).toBeCloseTo(odds);
});
