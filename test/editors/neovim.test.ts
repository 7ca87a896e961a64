import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run } from "../support/process.ts";
import { documentedSetup, editorHome, LETTER } from "./documented.ts";

/** Runs a script on letter.md, and returns the JSON that it prints. */
async function runScript(script: string, files = {}) {
  const home = editorHome({
    "config/nvim/init.lua": documentedSetup("lua"),
    "config/nvim/lsp/nlmspell.lua": readFileSync(join(ROOT, "lsp/nlmspell.lua"), "utf8"),
    ...files,
  });
  const args = ["--headless", "-n", "-u", "config/nvim/init.lua", "-l", join(import.meta.dirname, script), "letter.md"];
  const { code, stdout, stderr } = await run("nvim", args, home);
  expect(code, stderr).toBe(0);
  return { home, stderr, seen: JSON.parse(stdout) };
}

test("Neovim underlines, fixes, adds a word, corrects and undoes", async () => {
  const { home, stderr, seen } = await runScript("neovim.lua");
  const afterQuickFix = LETTER.replace("letter form", "letter from").trimEnd();
  expect(seen).toEqual({
    flagged: ["form", "their", "some times", "then", "recieve", "wearhouse"],
    afterQuickFix,
    corrected: afterQuickFix
      .replace("their", "there")
      .replace("some times", "sometimes")
      .replace("then", "than")
      .replace("recieve", "receive"),
    undone: afterQuickFix,
  });
  expect(stderr).toContain("4 fixes made, 0 findings left");
  expect(readFileSync(join(home.cwd, ".nlmspell-words.txt"), "utf8")).toBe("wearhouse\n");
});

test("Neovim takes the rename of a language's server only if it covers every file that has the name", async () => {
  const { seen } = await runScript("neovim-rename.lua", {
    "nlmspell.toml": 'model = "ngram"',
    "a.ts": "export const recievedItems = 1;\n",
    "b.ts": "use(recievedItems);\n",
  });
  expect(seen).toEqual({
    refusal: expect.stringContaining("b.ts has it too"),
    partial: ["export const recievedItems = 1;", "use(recievedItems);"],
    whole: ["export const receivedItems = 1;", "use(receivedItems);"],
  });
});

test("Neovim lists the workspace's findings, says why a file is not checked, and checks a new buffer once it has a name", async () => {
  const { seen } = await runScript("neovim-workspace.lua", {
    "nlmspell.toml": 'model = "ngram"\nignorePaths = ["letter.md", "config"]',
    ".nlmspell-words.txt": "seperate",
    "docs/a b.md": "Fine.\n\n😀 We recieve it.\n",
    "notes.txt": "We beleive it.\n",
  });
  expect(seen).toEqual({
    status: "ignored",
    quickfix: [
      "docs/a b.md:3:9: 'recieve': did you mean 'receive'?",
      "notes.txt:1:4: 'beleive': did you mean 'believe'?",
    ],
    whileUnnamed: { clients: 0, rootBuffers: 0 },
    named: ["'recieve': did you mean 'receive'?"],
  });
});
