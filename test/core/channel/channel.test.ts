import { expect, test } from "vitest";
import { flatChannel } from "../../../core/channel/channel.ts";
import { editDistance, editsBetween } from "../../../core/channel/edit-distance.ts";
import { RuleIndex } from "../../../core/channel/rule-index.ts";
import { weightedDistance } from "../../../core/channel/weighted-edits.ts";
import { applyReplacements } from "../../../core/span.ts";
import { embeddedChannel } from "../../../models/embedded/embedded.ts";
import { learnEditRules } from "../../../research/fitting/learn-edits.ts";

test.each([
  ["abcd", "badc", 2],
  ["aabb", "bbcc", 4],
  ["", "ab", 2],
  ["algo rithm", "algorithm", 1],
  ["algo rithmruns", "algorithm runs", 2],
  ["a b", "axb", 2],
])("%j is %j after %i edits", (source, target, distance) => {
  expect(editDistance(source, target)).toBe(distance);
  expect(flatChannel(7).cost(source, target)).toBe(7 * distance);
  const edits = editsBetween(source, target).map(({ from, to, targetFrom, targetTo }) => ({
    start: from,
    end: to,
    text: target.slice(targetFrom, targetTo),
  }));
  expect(edits).toHaveLength(distance);
  expect(applyReplacements(source, edits)).toBe(target);
});

test.each([
  ["separate", "seperate", "sepurate"],
  ["physics", "fysics", "kysics"],
  ["committee", "commitee", "cmmittee"],
  ["world", "worls", "worlp"],
])("%s is likelier typed as %s than as %s", (meant, likely, unlikely) => {
  expect(embeddedChannel().cost(likely, meant)).toBeLessThan(embeddedChannel().cost(unlikely, meant) - 1);
});

test.each(["their there", "then than", "than then", "its it's", "form from", "lose loose", "maybe may be"])(
  "%s is a known confusion",
  (pair) => {
    const [typed, ...meant] = pair.split(" ");
    expect(embeddedChannel().confusionsOf(typed).get(meant.join(" "))).toBeGreaterThan(0);
  },
);

test("rules are learned with their context, in any alphabet", () => {
  const pairs = ["домъ дом", "столъ стол", "котъ кот", "объект объект", "съезд съезд"].map((pair) => pair.split(" "));
  const rules = learnEditRules(
    pairs.map(([source, target]) => ({ source, target, weight: 1 })),
    2,
    0,
  );
  const cost = (source, target) => weightedDistance(new RuleIndex(rules), source, target);
  expect(cost("лесъ", "лес")).toBe(0);
  expect(cost("въезд", "везд")).toBeCloseTo(Math.log(5 / 3), 1);
  expect(cost("лес", "лис")).toBe(8);
});
