import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { createChecker } from "../../api/index.ts";
import { SETTINGS } from "../../api/project/settings.ts";
import { regularProse } from "../support/corpus.ts";
import { nlmspell, offline, ROOT, run, scratchFolder } from "../support/process.ts";

const TEXT = "# Mail\n\nWe recieve `teh` mail, and frobnicate it.\n";

async function checkerWith(options = {}) {
  const checker = await createChecker({ model: "ngram", ...options });
  onTestFinished(() => checker.close());
  return checker;
}

/** Runs a program that has `createChecker`, and never calls `close`. */
function runProgram(body: string, env = {}) {
  const source = `import { createChecker } from "${pathToFileURL(join(ROOT, "api/index.ts"))}";\n${body}`;
  return run(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", source], { env });
}

test("findings are those of the command line, and fix makes the sure ones", async () => {
  const checker = await checkerWith();
  const { stdout } = await nlmspell("check --model ngram --language markdown --format json -".split(" "), {
    input: TEXT,
  });
  expect(await checker.check(TEXT, { language: "markdown" })).toStrictEqual(JSON.parse(stdout).files[0].findings);
  expect(await checker.fix("\ufeff```\nteh\n```\nWe recieve it.", { language: "markdown" })).toBe(
    "\ufeff```\nteh\n```\nWe receive it.",
  );
  const unigram = await checkerWith({ model: "unigram" });
  expect([await unigram.fix("wonderfull"), await unigram.fix("wonderfull", { all: true })]).toEqual([
    "wonderfull",
    "wonderful",
  ]);
});

test("a path brings its project's settings, words and ignores, which the options add to", async () => {
  const folder = scratchFolder({
    "nlmspell.toml": 'bannedWords = ["it"]\nignorePaths = ["old"]',
    ".nlmspell-words.txt": "recieve",
  });
  const checker = await checkerWith({ words: ["frobnicate"] });
  const flagged = async (options) => (await checker.check(TEXT, options)).map(({ text }) => text);
  expect(await flagged({ language: "markdown" })).toEqual(["recieve"]);
  expect(await flagged({ path: join(folder, "a.md") })).toEqual(["it"]);
  expect(await flagged({ path: join(folder, "old/a.md") })).toEqual([]);
  await expect(flagged({ path: join(scratchFolder({ "nlmspell.toml": "a = [" }), "a.md") })).rejects.toThrow("line 1");
});

test.each([
  [{ dialect: "scots" }, {}, '"dialect" needs one of'],
  [{ word: [] }, {}, 'there is no setting "word"'],
  [{ words: "one" }, {}, 'the option "words" expects Array'],
  [{}, "markdown", "the options must be an object"],
  [{}, { lang: "markdown" }, 'there is no option "lang"'],
  [{}, { language: "klingon" }, 'there is no language "klingon"'],
  [{}, { path: "drawing.dwg" }, "no format is known for"],
])("the options %j and %j are refused with their reason", async (options, given, message) => {
  await expect(checkerWith(options).then((checker) => checker.check(TEXT, given))).rejects.toThrow(message);
});

test("an abort ends one call, and closing ends all", async () => {
  const checker = await checkerWith({ cache: false });
  const long = regularProse(2000);
  await expect(checker.check(long, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect(await checker.fix("We recieve it.")).toBe("We receive it.");
  const running = checker.check(long);
  await checker.close();
  await expect(running).rejects.toThrow("closed");
  await expect(checker.check("Hello.")).rejects.toThrow("closed");
});

test("a program ends by itself, though the neural model is loaded", async () => {
  const text = "I received a long letter form my sister last week.";
  expect(await runProgram(`console.log(await (await createChecker()).fix("${text}", { all: true }))`)).toMatchObject({
    code: 0,
    stdout: `${text.replace("form", "from")}\n`,
  });
});

test("only a model that was not named gives way to another, with a warning", async () => {
  const { stdout, stderr } = await runProgram(
    `for (const model of [undefined, "smollm2-135m"])
      console.log(await (await createChecker({ model })).fix("We recieve it.", { all: true }).catch(String));`,
    offline(),
  );
  expect(stdout).toMatch(/^We receive it\.\nError: smollm2-135m is not available/);
  expect(stderr).toMatch(/NlmspellWarning: smollm2-135m is not available/);
});

test("the public type of the options has every setting", () => {
  const types = readFileSync(join(ROOT, "dist/lib/index.d.mts"), "utf8");
  expect(Object.keys(SETTINGS.entries).filter((key) => !types.includes(`readonly ${key}?:`))).toEqual([]);
});
