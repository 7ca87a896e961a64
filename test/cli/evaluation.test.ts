import { expect, test } from "vitest";
import { nlmspell, scratchFolder } from "../support/process.ts";

const files = {
  "corrupt.txt": "We recieve mail.\r\nAn open ` tick.\r\n\r\nIt is a seperate box.\r\n",
  "correct.txt": "We receive mail.\nAn open ` tick.\n\nIt is a separate box.",
  "predicted.txt": "we receive mail.\nAn open ` tick.\n\nIt is a seperate box.\n",
  "short.txt": "One line.\n",
};

test("eval applies every first suggestion, a line at a time", async () => {
  const { stdout } = await nlmspell(
    ["eval", "corrupt.txt", "correct.txt", "--model", "ngram", "--language", "markdown", "--format", "json"],
    { cwd: scratchFolder(files) },
  );
  expect(JSON.parse(stdout)).toMatchObject({
    model: "ngram",
    correction: { precision: 100, recall: 100, f: 100, truePositives: 2 },
    sequenceAccuracy: 100,
  });
});

test("eval scores given predictions, with or without case", async () => {
  const cwd = scratchFolder(files);
  const args = ["eval", "corrupt.txt", "correct.txt", "--predicted", "predicted.txt"];
  expect((await nlmspell(args, { cwd })).stdout).toMatch(/correction +50.0 +50.0 +50.0 +2\n/);
  expect((await nlmspell([...args, "--ignore-case"], { cwd })).stdout).toMatch(/correction +100.0 +50.0 +66.7 +2\n/);
});

test("eval refuses files of different lengths", async () => {
  const result = await nlmspell(["eval", "corrupt.txt", "short.txt"], { cwd: scratchFolder(files) });
  expect(result).toMatchObject({ code: 2, stderr: "nlmspell: short.txt has 1 line, but corrupt.txt has 4\n" });
});

test("noise is the same for the same seed, and keeps the lines", async () => {
  const input = "The quick brown fox jumps over the lazy dog.\r\n".repeat(20);
  const noise = async (seed: string) =>
    (await nlmspell(["noise", "-", "--kind", "artificial", "--seed", seed], { input })).stdout;
  const first = await noise("1");
  expect(await noise("1")).toBe(first);
  expect(await noise("2")).not.toBe(first);
  expect(first.split(".\r\n")).toHaveLength(21);
});

test("realistic noise comes from the pairs, whose faults are named by line", async () => {
  const cwd = scratchFolder({ "good.tsv": "teh\tthe\r\n\r\n", "bad.tsv": "teh\tthe\nadn and\n" });
  const noise = (pairs: string) =>
    nlmspell(["noise", "-", "--kind", "realistic", "--typos", pairs, "--rate", "1"], {
      cwd,
      input: "The cat. ".repeat(20),
    });
  expect(new Set((await noise("good.tsv")).stdout.match(/\w+/g))).toEqual(new Set(["The", "Teh", "cat"]));
  expect(await noise("bad.tsv")).toMatchObject({ code: 2, stderr: expect.stringContaining("bad.tsv:2:") });
});

test("mine-typos needs a near word that is far more frequent in the same context", async () => {
  const input = `${"we will receive it\n".repeat(50)}we will recieve it\nthey may deceive us\n`;
  expect((await nlmspell(["mine-typos", "-"], { input })).stdout).toBe("");
  expect((await nlmspell(["mine-typos", "-", "--word-ratio", "20", "--trigram-ratio", "20"], { input })).stdout).toBe(
    "recieve\treceive\n",
  );
});
