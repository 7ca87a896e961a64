import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run } from "../support/process.ts";
import { documentedSetup, editorHome, LETTER } from "./documented.ts";

test("Neovim underlines, fixes, adds a word, corrects and undoes", async () => {
  const home = editorHome({
    "config/nvim/init.lua": documentedSetup("lua"),
    "config/nvim/lsp/nlmspell.lua": readFileSync(join(ROOT, "lsp/nlmspell.lua"), "utf8"),
  });
  const args = [
    "--headless",
    "-n",
    "-u",
    "config/nvim/init.lua",
    "-l",
    join(import.meta.dirname, "neovim.lua"),
    "letter.md",
  ];
  const { code, stdout, stderr } = await run("nvim", args, home);
  expect(code, stderr).toBe(0);
  const afterQuickFix = LETTER.replace("letter form", "letter from").trimEnd();
  expect(JSON.parse(stdout)).toEqual({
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
