// Real clients of LanguageTool's interface, against `nlmspell serve`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NO_PROXIES } from "../support/hub.ts";
import { ROOT, run, scratchFolder } from "../support/process.ts";
import { startServe } from "../support/serve.ts";

/** Debian's own, which has LibreOffice's bindings. */
const PYTHON = "/usr/bin/python3";
const LETTER = "I received a long letter form my sister last week.";

async function outputOf(program: string, args: string[]) {
  const { code, stdout, stderr } = await run(program, args, { env: NO_PROXIES });
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

test("LibreOffice offers the fixes, also after characters that it does not encode", async () => {
  const { url, check } = await startServe([]);
  // LibreOffice would not wait for the model to start on a busy machine.
  await check({ text: "It has started." });
  const costs = "The café's R&D costs 5% + tax, and we did not recieve the money.";
  const script = join(import.meta.dirname, "libreoffice-client.py");
  expect(await outputOf(PYTHON, [script, `${url}/v2`, scratchFolder(), LETTER, costs])).toEqual({
    hasEnglish: true,
    found: [[[LETTER.indexOf("form"), 4, "from"]], [[costs.indexOf("recieve"), 7, "receive"]]],
  });
});

test("language_tool_python corrects a text, and can switch rules off", async () => {
  const client = join(ROOT, ".cache/language-tool-python");
  if (!existsSync(join(client, "language_tool_python")))
    await run("python3", ["-m", "pip", "install", "--target", client, "language_tool_python==3.4.0"]);
  const script = `
import json, sys
sys.path.insert(0, sys.argv[1])
from language_tool_python import LanguageTool
tool, text = LanguageTool("en-US", remote_server=sys.argv[2]), sys.argv[3]
corrected = tool.correct(text)
tool.disable_spellchecking()
print(json.dumps([corrected, len(tool.check(text))]))`;
  const { url } = await startServe([]);
  const text = `😀 I did not recieve it. ${LETTER}`;
  expect(await outputOf("python3", ["-c", script, client, url, text])).toEqual([
    text.replace("recieve", "receive").replace("form", "from"),
    0,
  ]);
});
