import { expect, test } from "vitest";
import { groupTokens } from "../../../research/evaluation/alignment.ts";
import { evaluate, tokensOf } from "../../../research/evaluation/metrics.ts";
import { addNoise, artificialNoise } from "../../../research/evaluation/noise.ts";
import { seededRandom } from "../../../research/evaluation/random.ts";

const counts = (truePositives: number, falsePositives: number, falseNegatives: number) => ({
  truePositives,
  falsePositives,
  falseNegatives,
});

test("the thesis's worked example", () => {
  const sequence = {
    corrupt: "Te cute cteats delicious fi sh.",
    correct: "The cute cat eats delicious fish.",
    predicted: "The cute act eats delicate fi sh.",
  };
  expect(evaluate([sequence], (word) => ["cute", "delicious"].includes(word))).toMatchObject({
    correction: { ...counts(2, 2, 2), precision: 50, recall: 50, f: 50 },
    detection: counts(2, 1, 2),
    sequenceAccuracy: 0,
    byType: {
      "single-edit": counts(1, 0, 0),
      "multi-edit": counts(0, 1, 0),
      split: counts(0, 0, 1),
      merge: counts(0, 0, 0),
      mixed: counts(1, 1, 1),
    },
    byClass: { "non-word": counts(2, 1, 2), "real-word": counts(0, 1, 0) },
  });
});

test("a repeated word is judged by its place, and a lost line is all errors", () => {
  const corrupt = "teh cat and teh dog";
  const correct = "the cat and the dog";
  expect(evaluate([{ corrupt, correct, predicted: "the cat and teh dog" }], () => false).correction).toMatchObject(
    counts(1, 0, 1),
  );
  expect(evaluate([{ corrupt, correct, predicted: "" }], () => false).correction).toMatchObject(counts(0, 5, 2));
  expect(
    evaluate(
      [
        { corrupt, correct, predicted: correct },
        { corrupt: "", correct: "", predicted: "" },
      ],
      () => false,
    ).sequenceAccuracy,
  ).toBe(100);
});

test("artificial noise has the shares of §7.2, and spares numbers and code", () => {
  const line = "Several algorithms process `some code` before 1,024 other things happen together";
  const random = seededRandom(1);
  const noisy = Array.from({ length: 2000 }, () => addNoise(line, artificialNoise, 0.2, random));
  expect(noisy.every((text) => text.includes(" `some code` ") && text.includes(" 1,024 "))).toBe(true);
  const errors = noisy.flatMap((text) =>
    groupTokens(tokensOf(text), tokensOf(line)).flatMap(({ error }) => error ?? []),
  );
  const share = (type: string) => errors.filter((error) => error === type).length / errors.length;
  expect(errors.length / (2000 * 8)).toBeCloseTo(0.19, 1);
  expect(share("single-edit")).toBeCloseTo(0.68, 1);
  expect(share("multi-edit")).toBeCloseTo(0.13, 1);
  expect(share("split")).toBeCloseTo(0.08, 1);
});
