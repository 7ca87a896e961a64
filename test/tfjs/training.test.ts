import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import { antique, regularProse } from "../support/corpus.ts";
import { startEditor, until } from "../support/editor.ts";
import { CLI, nlmspell, scratchFolder } from "../support/process.ts";

const TYPED = "My sister recieved a long letter form the city last week.";
const MEANT = "My sister received a long letter from the city last week.";
const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, "nlmspell-model.json"), "utf8"));

async function trained(kind: string, steps: number) {
  const cwd = scratchFolder({ "corpus.txt": regularProse(4000) });
  const training = await nlmspell(
    ["train", kind, "corpus.txt", "--size", "tiny", "--steps", String(steps), "--out", "model"],
    { cwd },
  );
  expect(training.stderr).toMatch(/held-out perplexity.*the model is ready/s);
  return join(cwd, "model");
}

test.each(["lstm", "lstm-attention", "transformer"])("a tiny %s learns a text, and corrects with it", async (kind) => {
  const model = await trained(kind, 200);
  expect(readdirSync(model).sort()).toEqual([
    "config.json",
    "decision.json",
    "model.safetensors",
    "nlmspell-model.json",
    "tokenizer.json",
  ]);
  expect(manifestIn(model)).toMatchObject({ format: 2, kind, training: { steps: 200 } });
  // The text's own entropy is 1.9 for each word.
  const measured = await nlmspell(["model", "perplexity", "-", "--model", model, "--format", "json"], {
    input: regularProse(50, 2),
  });
  expect(JSON.parse(measured.stdout).perplexity).toBeLessThan(4);
  expect((await nlmspell(["fix", "--all", "--model", model, "-"], { input: TYPED })).stdout).toBe(MEANT);
});

test("a screen is trained from the pretrained encoder, and then runs before the default model", async () => {
  const model = await trained("screen", 30);
  expect(readdirSync(model).sort()).toEqual(["model.safetensors", "nlmspell-model.json"]);
  // Guessing among the tags would give 41.
  expect(manifestIn(model).training.heldOutPerplexity).toBeLessThan(1.7);
  const { stdout } = await nlmspell(["fix", "--all", "--no-grammar", "--model", model, "-"], { input: TYPED });
  expect(stdout).toContain("sister received a");
});

test("an interrupted run resumes, and ends with the weights of one that was not", async () => {
  const whole = await trained("lstm", 150);
  const cwd = scratchFolder({ "corpus.txt": regularProse(4000) });
  const args = ["train", "lstm", "corpus.txt", "--size", "tiny", "--steps", "150", "--out", "model"];
  const first = spawn(process.execPath, [CLI, ...args], { cwd });
  let log = "";
  first.stderr.on("data", (part) => {
    log += part;
  });
  await until(() => log.includes("step 20,"));
  first.kill("SIGINT");
  expect(await once(first, "close")).toEqual([2, null]);
  expect(existsSync(join(cwd, "model/nlmspell-model.json"))).toBe(false);

  expect((await nlmspell(args.with(1, "transformer"), { cwd })).stderr).toContain("interrupted run of another kind");
  expect((await nlmspell(args, { cwd })).stderr).toMatch(/resuming from the checkpoint at step \d\d/);
  expect(manifestIn(join(cwd, "model")).training.heldOutPerplexity).toBeCloseTo(
    manifestIn(whole).training.heldOutPerplexity,
    2,
  );
});

test("TranslationSpell corrects on the command line and in the server, and is never sure", async () => {
  const model = await trained("translation", 300);
  const typed = "My sister recieved a longletter from the ci ty last week.";
  expect((await nlmspell(["fix", "--all", "--model", model, "-"], { input: typed })).stdout).toBe(MEANT);
  expect((await nlmspell(["fix", "--model", model, "-"], { input: typed })).stdout).toBe(typed);

  const editor = await startEditor({ settings: { model } });
  await editor.open(typed);
  await editor.idle(model);
  expect(editor.flagged()).toEqual(["recieved", "longletter", "ci ty"]);
});

test("Bochum-2 learns a spelling, and writes only words of the lexicon", async () => {
  const common = Array.from(embeddedLexicon().entries(), ({ word }) => word).slice(0, 4000);
  const pairs = common
    .filter((word) => /^[a-z]{1,6}$/.test(word) && word !== "winter")
    .map((word) => `${antique(word)}\t${word}\n`);
  const cwd = scratchFolder({ "pairs.tsv": pairs.join(""), "words.txt": "winter\n" });
  await nlmspell(
    ["train", "seq2seq", "pairs.tsv", "--lexicon", "words.txt", "--size", "tiny", "--steps", "500", "--out", "model"],
    { cwd },
  );
  const { stdout } = await nlmspell(["normalize", "--model", "model", "--method", "neural"], {
    cwd,
    input: "My ſyſtre, yn the wyntre: 1637 中文.",
  });
  expect(stdout).toBe("My sister, in the winter: 1637 中文.");
});
