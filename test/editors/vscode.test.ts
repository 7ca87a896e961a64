import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { DEFAULT_SETTINGS, SETTINGS } from "../../api/project/settings.ts";
import manifest from "../../client-vscode/manifest.json" with { type: "json" };
import { listen, localHub, serveFile } from "../support/hub.ts";
import { ROOT, run, scratchFolder } from "../support/process.ts";
import { startVscode } from "./vscode.ts";

const VSIX = join(ROOT, ".cache/tested.vsix");
const LETTER = readFileSync(join(ROOT, "examples/letter.md"), "utf8");
const eventually = <T>(value: () => T) => expect.poll(value, { timeout: 60_000 });

beforeAll(async () => {
  mkdirSync(join(ROOT, ".cache"), { recursive: true });
  const { code, stderr } = await run("npx", ["tsx", "scripts/package-vscode.ts", "--out", VSIX]);
  expect(code, stderr).toBe(0);
});

test("the manifest describes each of the server's settings, with its choices and its default", () => {
  const { "nlmspell.enable": _, ...properties } = manifest.contributes.configuration.properties;
  expect(Object.keys(properties).sort()).toEqual(
    Object.keys(SETTINGS.entries)
      .map((key) => `nlmspell.${key}`)
      .sort(),
  );
  for (const [key, schema] of Object.entries(SETTINGS.entries)) {
    const property = properties[`nlmspell.${key}`];
    expect(property.description ?? property.markdownDescription).toMatch(/\w.*\.$/);
    expect([property.default, property.enum]).toEqual([DEFAULT_SETTINGS[key] ?? null, schema.wrapped.options]);
  }
});

test("VS Code underlines, fixes, adds a word, corrects and undoes, reviews, and rewrites nothing on save", {
  timeout: 400_000,
}, async () => {
  const folder = scratchFolder({ "letter.md": `${LETTER}\nThe parcel is still in the wearhouse.\n` });
  await run("git", ["init", "--quiet"], { cwd: folder });
  const settings = {
    "editor.codeActionsOnSave": { "source.fixAll": "explicit", source: "explicit", quickfix: "explicit" },
  };
  const vscode = await startVscode(VSIX, folder, "letter.md", { settings });
  const { page } = vscode;
  await eventually(() => vscode.status.textContent()).toContain("smollm2-135m");
  await eventually(vscode.underlines).toBe(6);
  await page.keyboard.press("Control+b");

  await vscode.openFixes(3, 27);
  await vscode.screenshot("quick-fix");
  await vscode.choose("Change 'form' to 'from'");
  await eventually(vscode.text).toContain("letter from my");
  await eventually(vscode.underlines).toBe(5);

  await vscode.openFixes(9, 30);
  await vscode.choose("Add 'wearhouse' to the project dictionary");
  await eventually(vscode.underlines).toBe(4);
  expect(readFileSync(join(folder, ".nlmspell-words.txt"), "utf8")).toBe("wearhouse\n");

  await page.keyboard.press("Control+s");
  await eventually(() => readFileSync(join(folder, "letter.md"), "utf8")).toContain(
    LETTER.replace("letter form", "letter from"),
  );

  const before = await vscode.text();
  await vscode.palette("nlmspell: Correct Whole Document");
  await page
    .getByText(/\d fixes made, \d findings? left/)
    .first()
    .waitFor();
  await eventually(vscode.text).toMatch(/there.*receive/s);
  await vscode.screenshot("corrected");
  await page.keyboard.press("Control+z");
  await eventually(vscode.text).toBe(before);
  await eventually(vscode.underlines).toBe(4);

  await vscode.palette("Notifications: Clear All Notifications");
  await vscode.palette("nlmspell: Review All Corrections");
  const boxes = page.locator(".bulk-edit-panel .textedit input[type=checkbox]");
  await eventually(() => boxes.count()).toBe(4);
  await vscode.screenshot("review");
  await page.locator(".bulk-edit-panel").getByText("Discard").click();
  await vscode.palette("View: Close All Editors");

  await vscode.palette("File: New Untitled Text File");
  await page.locator(".editor-instance .view-lines").waitFor();
  await page.keyboard.type("We recieve letters. ");
  await eventually(vscode.underlines).toBe(1);
  await vscode.palette("nlmspell: Turn On/Off");
  await eventually(() => vscode.status.textContent()).toContain("off");
  await eventually(vscode.underlines).toBe(0);
  await vscode.status.click();
  await eventually(vscode.underlines).toBe(1);
  await vscode.palette("nlmspell: Restart");

  await page.keyboard.press("Control+Shift+G");
  await page.locator(".scm-editor .view-lines").click();
  await page.keyboard.type("Add teh letter ");
  await page.locator(".scm-editor .squiggly-info").waitFor();
  await vscode.screenshot("commit-box");
});

test("VS Code announces the download, sends it through the user's proxy, and remembers a refusal", {
  timeout: 300_000,
}, async () => {
  const hub = await localHub();
  const proxied: string[] = [];
  const proxy = await listen(
    createServer((request, response) => {
      if (!request.url?.startsWith(hub.env.HF_ENDPOINT)) return void response.writeHead(403).end();
      proxied.push(request.url);
      serveFile(request, response, 60_000_000);
    }),
  );
  const folder = scratchFolder({ "letter.md": LETTER });
  const vscode = await startVscode(VSIX, folder, "letter.md", {
    env: hub.env,
    settings: { "http.proxy": `http://${proxy}` },
  });
  const notice = vscode.page.locator(".notification-toast", { hasText: "Downloading smollm2-135m (271 MB)" });
  await eventually(() => vscode.status.textContent()).toMatch(/ngram, downloading \d\d%/);
  await eventually(vscode.underlines).toBe(1);
  await vscode.screenshot("download");
  await notice.getByRole("button", { name: "Cancel" }).click();
  await eventually(() => vscode.status.getAttribute("aria-label")).toContain("you cancelled the download");
  await vscode.screenshot("refused");
  expect(existsSync(join(hub.env.NLMSPELL_CONFIG_DIR, "no-downloads.txt"))).toBe(true);
  expect(proxied.length).toBeGreaterThanOrEqual(3);
  expect(hub.requests).toEqual([]);
});
