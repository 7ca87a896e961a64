import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../support/process.ts";
import { documentedSetup, editorHome } from "./documented.ts";

test("Helix shows a diagnostic and applies its fix", async () => {
  const home = editorHome({
    "config/helix/languages.toml": documentedSetup("toml"),
    "note.txt": "I received a long letter form my sister last week.\n",
  });
  const tmux = (...args: string[]) => run("tmux", ["-S", join(home.cwd, "tmux"), ...args], home);
  const screen = () => expect.poll(async () => (await tmux("capture-pane", "-p")).stdout, { timeout: 60_000 });
  expect(await tmux("new-session", "-d", "-x", "110", "-y", "24", "hx", "note.txt:1:27")).toMatchObject({ code: 0 });
  onTestFinished(async () => void (await tmux("kill-server")));

  await screen().toContain("did you mean 'from'?");
  await tmux("send-keys", "Space", "a");
  await screen().toContain("Change 'form' to 'from'");
  await tmux("send-keys", "Enter");
  await screen().toContain("letter from my");
  await tmux("send-keys", ":write", "Enter");
  await expect
    .poll(() => readFileSync(join(home.cwd, "note.txt"), "utf8"), { timeout: 20_000 })
    .toContain("letter from my");
});
