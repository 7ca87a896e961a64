import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { cacheFolder } from "../../models/hub/cache.ts";
import { CLI, ROOT, run, scratchFolder } from "../support/process.ts";

test("Neovim shows the neural model's findings, applies a quick fix and corrects the document", async () => {
  const letter = readFileSync(join(ROOT, "examples/letter.md"), "utf8").replace("I received", "😀 I received");
  const setup = /```lua\n([^`]*)```/.exec(readFileSync(join(ROOT, "docs/editors.md"), "utf8"))?.[1] as string;
  const cwd = scratchFolder({ "letter.md": letter, "setup.lua": setup });
  symlinkSync(CLI, join(cwd, "nlmspell"));
  const env = { PATH: cwd + delimiter + process.env.PATH, NLMSPELL_CACHE_DIR: cacheFolder(), XDG_STATE_HOME: cwd };

  const args = ["--clean", "--headless", "-n", "-l", join(import.meta.dirname, "neovim.lua"), "setup.lua", "letter.md"];
  const { code, stdout, stderr } = await run("nvim", args, { cwd, env });
  expect(code, stderr).toBe(0);
  const afterQuickFix = letter.replace("letter form", "letter from");
  expect(JSON.parse(stdout)).toEqual({
    flagged: ["form", "their", "some times", "then", "recieve"],
    afterQuickFix: afterQuickFix.trimEnd(),
  });
  expect(readFileSync(join(cwd, "letter.md"), "utf8")).toBe(
    afterQuickFix
      .replace("their", "there")
      .replace("some times", "sometimes")
      .replace("then", "than")
      .replace("recieve", "receive"),
  );
});
