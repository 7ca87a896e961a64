import { expect, test } from "vitest";
import { parsePairs } from "../../research/evaluation/pairs.ts";
import { alignSentence } from "../../research/normalize/align-sentence.ts";
import { antique, MODERN_WORDS } from "../support/corpus.ts";
import { nlmspell, scratchFolder } from "../support/process.ts";

const PAIRS = [
  ...MODERN_WORDS.filter((word) => word !== "winter").map((word) => `${antique(word)}\t${word}`),
  ...["hyse\thij_ze", "huys\thuis", "huys\thuis", "huys\thuizes", "v'\tv"],
].join("\r\n");

async function norma(...flags: string[]) {
  const cwd = scratchFolder({ "pairs.tsv": `\ufeff${PAIRS}`, "words.txt": "Winter\nsilver\n" });
  expect((await nlmspell(["train", "norma", "pairs.tsv", "--out", "model", ...flags], { cwd })).code).toBe(0);
  return async (input: string, ...args: string[]) =>
    (await nlmspell(["normalize", "--model", "model", ...args], { cwd, input })).stdout;
}

test("running text keeps its layout, punctuation and capitals", async () => {
  const normalize = await norma("--lexicon", "words.txt");
  expect(await normalize('  "Wyntre, HUYS!"\r\n\r\nHyse\t(v\' ſylvre) McQuux 1637.\r\n')).toBe(
    '  "Winter, HUIS!"\r\n\r\nHij ze\t(v silver) McQuux 1637.\r\n',
  );
});

test("pairs may be quoted as a spreadsheet saves them, and a quote may be a token", () => {
  expect(parsePairs('"vnd"\t"und"\n"\t""""\n', "pairs.tsv")).toEqual([
    { wrong: "vnd", right: "und" },
    { wrong: '"', right: '"' },
  ]);
});

test("--tokens writes exactly one line for each line", async () => {
  const normalize = await norma();
  expect(await normalize("hyse\n\n,\nHuys\thuis\ntwo words\n", "--tokens")).toBe("hij_ze\n\n,\nHuis\ntwo words\n");
});

test("a method without an answer abstains, and --explain shows the votes", async () => {
  const normalize = await norma("--lexicon", "words.txt");
  expect(await normalize("huys wyntre quux", "--explain")).toBe(
    "huys\thuis\tmapper=huis\nwyntre\twinter\tmapper=-\trules=winter\twld=winter\nquux\tquux\tmapper=-\trules=-\twld=-\n",
  );
  expect(await normalize("huys wyntre", "--method", "mapper")).toBe("huis wyntre");
  for (const method of ["rules", "wld", "vote"]) expect(await normalize("wyntre", "--method", method)).toBe("winter");
});

test("without a lexicon, only training targets are written", async () => {
  expect(await (await norma())("ſylvre ſiſtre")).toBe("ſylvre sister");
});

test("sentences are aligned one to one, one to many and many to one", () => {
  const pairs = alignSentence("Hyse bleef, so lange het huys stont.", "Hij ze bleef zolang het huis stond!");
  expect(pairs.map(({ wrong, right }) => `${wrong}>${right}`).join(" ")).toBe(
    "hyse>hij_ze bleef>bleef so>zo lange>lang het>het huys>huis stont>stond",
  );
});

test("--parallel trains on two texts", async () => {
  const cwd = scratchFolder({ old: "Hyse sach het huys.\n", new: "Hij ze zag het huis.\n" });
  await nlmspell(["train", "norma", "--parallel", "old", "new", "--out", "model"], { cwd });
  expect((await nlmspell(["normalize", "--model", "model"], { cwd, input: "Huys, hyse" })).stdout).toBe("Huis, hij ze");
});

test.each([
  [["train", "norma", "bad.tsv", "--out", "m"], "bad.tsv:2: expected"],
  [["train", "norma", "--parallel", "bad.tsv", "one", "--out", "m"], "bad.tsv has 2 lines, but one has 1"],
  [["normalize", "one", "--model", "none"], "there is no such folder"],
])("bad input is named: %j", async (args, message) => {
  const cwd = scratchFolder({ "bad.tsv": "a\tb\nc d\n", one: "a\n" });
  expect(await nlmspell(args, { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
