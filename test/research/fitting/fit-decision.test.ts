import { expect, test } from "vitest";
import { againstStaying, oddsOf } from "../../../core/decision/decision-model.ts";
import { seededRandom } from "../../../research/evaluation/random.ts";
import { type Example, fitDecision } from "../../../research/fitting/fit-decision.ts";

test("the fit recovers known probabilities, with an interaction that no linear model has", () => {
  const truth = (score: number, nameLike: number) => (nameLike ? 0.1 : 1 / (1 + Math.exp(-score)));
  const random = seededRandom(1);
  const examples = Array.from({ length: 6000 }, (_, index): Example => {
    const [score, nameLike] = [random() * 6 - 2, index % 2];
    return {
      features: [{ score, nameLike }],
      alternatives: 1,
      weight: 1,
      outcome: random() < truth(score, nameLike) ? 0 : "typed",
    };
  });
  const model = {
    flagAt: 0.5,
    ...fitDecision(examples, {
      rounds: 80,
      depth: 3,
      learningRate: 0.15,
      regularization: 5,
      featureShare: 1,
      trends: {},
      random,
    }),
  };
  for (const [score, nameLike] of [
    [-1, 0],
    [1, 0],
    [3, 0],
    [3, 1],
  ]) {
    const [other, right] = againstStaying(oddsOf(model, [{ score, nameLike }], 1));
    expect(Math.abs(right - truth(score, nameLike))).toBeLessThan(0.1);
    expect(other).toBeLessThan(0.01);
  }
});
