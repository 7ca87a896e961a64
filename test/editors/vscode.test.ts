import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { until } from "../support/editor.ts";
import { listen, localHub, serveFile } from "../support/hub.ts";
import { ROOT, run, scratchFolder } from "../support/process.ts";
import { packageExtension, startVscode, VSIX } from "./vscode.ts";

const LETTER = readFileSync(join(ROOT, "examples/letter.md"), "utf8");
const eventually = <T>(value: () => T) => expect.poll(value, { timeout: 90_000 });

beforeAll(packageExtension);

test("VS Code offers the language of a document, and then checks it", { timeout: 400_000 }, async () => {
  const folder = scratchFolder({ "a.md": "Die Datei wird im aktuellen Verzeichins gespeichert.\n" });
  const vscode = await startVscode(VSIX, folder, "a.md");
  await vscode.toast("German").getByRole("button", { name: "Check German too" }).click();
  await eventually(vscode.underlines).toBe(1);
  expect(readFileSync(join(folder, "nlmspell.toml"), "utf8")).toBe('locales = ["de", "en"]\n');
  await vscode.openFixes(1, 32);
  await vscode.choose("Change 'Verzeichins' to 'Verzeichnis'");
  await eventually(vscode.text).toContain("Verzeichnis");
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
  await page.keyboard.type("Add teh letter to the list ");
  await page.locator(".scm-editor .squiggly-info").waitFor();
  await vscode.screenshot("commit-box");
  await vscode.palette("nlmspell: Correct Whole Document");
  await eventually(() => page.locator(".scm-editor .view-lines").textContent()).toMatch(/Add.the.letter/);
  expect(await vscode.text()).toContain("recieve");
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
      // Each try gets further than the last, and then stalls.
      serveFile(request, response, 10_000_000 * proxied.length);
    }),
  );
  const folder = scratchFolder({ "letter.md": LETTER });
  const vscode = await startVscode(VSIX, folder, "letter.md", {
    env: hub.env,
    settings: { "http.proxy": `http://${proxy}` },
  });
  const notice = vscode.page.locator(".notification-toast", { hasText: "Downloading smollm2-135m (271 MB)" });
  await eventually(() => vscode.status.textContent()).toMatch(/builtin, downloading \d+%/);
  await eventually(vscode.underlines).toBeGreaterThan(1);
  await vscode.screenshot("download");
  await vscode.palette("nlmspell: Correct Whole Document");
  await eventually(vscode.text).toContain("will receive");
  await notice.filter({ hasText: "once" }).getByRole("button", { name: "Cancel" }).click();
  await eventually(() => vscode.status.getAttribute("aria-label")).toContain("you cancelled the download");
  await vscode.screenshot("refused");
  expect(existsSync(join(hub.env.NLMSPELL_CONFIG_DIR, "no-downloads.txt"))).toBe(true);
  expect(proxied.length).toBeGreaterThanOrEqual(3);
  expect(hub.requests).toEqual([]);

  await vscode.status.click();
  await vscode.pick("Resume Download");
  await eventually(() => vscode.status.textContent()).toContain("downloading");
  expect(await vscode.page.locator(".monaco-dialog-box").count()).toBe(0);
});

test("hints, which the Problems list leaves out, are shown in their file", { timeout: 400_000 }, async () => {
  const folder = scratchFolder({ "clean.md": "All is well.\n", "typo.md": "We recieve mail.\n" });
  const vscode = await startVscode(VSIX, folder, "clean.md", {
    settings: { "nlmspell.model": "ngram", "nlmspell.severity": "hint" },
  });
  await vscode.status.filter({ hasText: "ngram" }).waitFor();
  await vscode.palette("nlmspell: Check Workspace");
  await eventually(vscode.text).toContain("We recieve");
});

describe("in a workspace of two folders", () => {
  const endings: (() => unknown)[] = [];
  const atEnd = (end) => void endings.unshift(end);
  const cell = { cell_type: "markdown", metadata: {}, source: ["We recieve a seperate box."] };
  const files = {
    "both.code-workspace": JSON.stringify({
      folders: [{ path: "one" }, { path: "two" }],
      settings: {
        "nlmspell.model": "ngram",
        "[latex]": { "nlmspell.enable": false },
        "[plaintext]": { "nlmspell.bannedWords": ["well"] },
      },
    }),
    "one/nlmspell.toml": 'ignorePaths = ["old"]\ndialect = "us"\n',
    "one/start.md": "All is well, and the roof is simply sound.\n",
    "one/docs/first.md": "We recieve mail.\n",
    "one/docs/second.md": "They recieve letters.\n",
    "one/old/stale.md": "We beleive it.\n",
    "one/paper.tex": "We beleive it.\n",
    "one/data.ini": "<a/>",
    "one/brief.md":
      "Das ist ein Satz, der nicht in englischer Sprache geschrieben wurde, und wir lesen ihn trotzdem gern.\n",
    "two/.vscode/settings.json": JSON.stringify({ "nlmspell.bannedWords": ["simply"] }),
    "two/.nlmspell-words.txt": "seperate\n",
    "two/other.md": "All is well, and the roof is simply sound.\n",
    "two/book.ipynb": JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 }),
    "two/plain.txt": "All is well.\n",
  };
  let [folder, vscode, page] = ["", undefined, undefined];
  const status = () => vscode.status.textContent();
  const onDisk = (name: string) => readFileSync(join(folder, name), "utf8");
  /** The files in the panel of problems. */
  const listed = async () =>
    (await page.locator(".markers-panel .monaco-icon-name-container").allTextContents()).sort();

  beforeAll(async () => {
    folder = scratchFolder(files, atEnd);
    vscode = await startVscode(VSIX, folder, "one/start.md", { workspace: join(folder, "both.code-workspace"), atEnd });
    page = vscode.page;
    await page.setViewportSize({ width: 1200, height: 1000 });
    await vscode.status.filter({ hasText: "ngram" }).waitFor();
  }, 300_000);
  afterEach(async ({ task }) => {
    await vscode.screenshot(task.name.replace(/\W+/g, "-").slice(0, 40));
    await vscode.palette("Notifications: Clear All Notifications");
  });
  afterAll(async () => {
    for (const end of endings) await end();
  });

  test("a folder and then the workspace are checked, by each folder's and each language's settings", async () => {
    await page.getByRole("treeitem", { name: "docs" }).click({ button: "right" });
    await page.getByRole("menuitem", { name: "Check Folder" }).click({ delay: 200 });
    await eventually(listed).toEqual(["first.md", "second.md"]);
    await vscode.palette("nlmspell: Check Workspace");
    await eventually(listed).toEqual(["first.md", "other.md", "plain.txt", "second.md"]);
    await vscode.toast(/Not everything was checked.*brief\.md/s).waitFor();
  });

  test("the findings follow the files on disk", async () => {
    rmSync(join(folder, "two/plain.txt"));
    writeFileSync(join(folder, "two/other.md"), "All is well.\n");
    await eventually(listed).toEqual(["first.md", "second.md"]);
  });

  test("a restart checks the closed files again", async () => {
    await vscode.palette("nlmspell: Restart");
    // VS Code shows only the first few of the messages that come at once.
    await vscode
      .toast(/findings in|Not everything was checked/)
      .first()
      .waitFor();
    await eventually(listed).toEqual(["first.md", "second.md"]);
  });

  test("all corrections are one preview, in which sure ones are ticked, and one step to undo", async () => {
    await vscode.palette("nlmspell: Review All Corrections in Workspace");
    await eventually(() => page.locator(".bulk-edit-panel .textedit input:checked").count()).toBe(2);
    await vscode.screenshot("review-workspace");
    await page.locator(".bulk-edit-panel").getByText("Apply").click();
    await vscode.palette("Problems: Focus on Problems View");
    await eventually(listed).toEqual([]);
    await vscode.open("second.md");
    await vscode.screenshot("applied");
    await eventually(vscode.text).toContain("They receive");
    await page.keyboard.press("Control+z");
    await eventually(listed).toEqual(["first.md", "second.md"]);
    await eventually(vscode.text).toContain("They recieve");
    await vscode.open("first.md");
    await eventually(vscode.text).toContain("We recieve");
    await vscode.palette("File: Save All");
  });

  test("the next and the previous finding may be in other files", async () => {
    await vscode.open("start.md");
    for (const [command, text] of [
      ["Next", "We recieve"],
      ["Next", "They recieve"],
      ["Previous", "We recieve"],
    ]) {
      await vscode.palette(`nlmspell: ${command} Finding`);
      await eventually(vscode.text).toContain(text);
    }
  });

  test("a renamed file keeps what was ignored in it", async () => {
    await vscode.open("first.md");
    await vscode.openFixes(1, 6);
    await vscode.choose("Ignore 'recieve' here");
    await eventually(vscode.underlines).toBe(0);
    // The explorer drops its input box whenever it redraws for a new file.
    await until(async () => {
      await vscode.palette("File: Reveal Active File in Explorer View");
      await page.locator(".explorer-folders-view .monaco-list:focus .focused", { hasText: "first.md" }).waitFor();
      await page.keyboard.press("F2");
      return page
        .locator(".explorer-item input")
        .fill("moved.md", { timeout: 5000 })
        .then(
          () => true,
          () => false,
        );
    });
    await page.keyboard.press("Enter");
    await page.locator(".tab.active", { hasText: "moved.md" }).waitFor();
    await eventually(status).toContain("ngram");
    expect(await vscode.underlines()).toBe(0);
  });

  test("a word that recurs is added once for all its uses, and an ordinary word not at all", async () => {
    writeFileSync(join(folder, "one/docs/third.md"), "You recieve it.\n");
    await vscode.palette("nlmspell: Add Recurring Words");
    await vscode.pick("2 uses");
    await page.keyboard.press("Enter");
    await eventually(
      () => existsSync(join(folder, "one/.nlmspell-words.txt")) && onDisk("one/.nlmspell-words.txt"),
    ).toBe("recieve\n");

    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(">nlmspell: Add Word");
    await vscode.pick(/Add Word/);
    await page.getByText("The word to accept").first().waitFor();
    await page.locator(".quick-input-box input").fill("their");
    await page.keyboard.press("Enter");
    await vscode.pick("Project dictionary");
    await vscode.toast("would hide every misuse").waitFor();
    expect([onDisk("one/.nlmspell-words.txt"), await page.locator(".monaco-dialog-box").count()]).toEqual([
      "recieve\n",
      0,
    ]);
  });

  test.each([
    ["stale.md", "ignored", "ignorePaths", "Open nlmspell.toml"],
    ["paper.tex", "off", "enable", "Turn On"],
    ["data.ini", "unknown format", "formats", "Change Language Mode"],
    ["brief.md", "other language", "German", "Check German too"],
  ])("the status of %s is %s, with the reason and an action", async (name, label, reason, action) => {
    await vscode.open(name);
    await eventually(status).toContain(`nlmspell: ${label}`);
    expect(await vscode.status.getAttribute("aria-label")).toContain(reason);
    await vscode.status.click();
    await eventually(() => page.locator(".quick-input-list .monaco-list-row").first().textContent()).toContain(action);
    await page.keyboard.press("Escape");
  });

  test("a language that is switched off is switched on where that was set, and then follows the others", async () => {
    await vscode.open("paper.tex");
    await vscode.palette("nlmspell: Turn On/Off");
    await eventually(vscode.underlines).toBe(1);
    await vscode.open("start.md");
    await vscode.palette("nlmspell: Turn On/Off");
    await eventually(status).toContain("nlmspell: off");
    await vscode.open("paper.tex");
    await eventually(status).toContain("nlmspell: off");
    await vscode.palette("nlmspell: Turn On/Off");
    await eventually(vscode.underlines).toBe(1);
  });

  test("a check that is not finished shows as such", async () => {
    await vscode.open("start.md");
    await page.keyboard.press("Control+End");
    await page.keyboard.type("It was wonderfull");
    await eventually(status).toContain("checking");
    await eventually(status).toContain("ngram");
    await eventually(vscode.underlines).toBe(1);
    await vscode.palette("File: Revert File");
  });

  test("a setting that nlmspell.toml overrides is named, and so is a fault in that file, on its line", async () => {
    const workspace = JSON.parse(onDisk("both.code-workspace"));
    workspace.settings["nlmspell.dialect"] = "uk";
    writeFileSync(join(folder, "both.code-workspace"), JSON.stringify(workspace));
    await vscode.toast('nlmspell.toml overrides your setting "dialect"').waitFor();
    await eventually(status).toContain("setting overridden");

    writeFileSync(join(folder, "one/nlmspell.toml"), 'dialect = "us"\nsensitivity = "loud"\n');
    await eventually(status).toContain("broken settings");
    await vscode.status.click();
    await vscode.pick("sensitivity");
    await page.locator(".editor-instance .squiggly-error").first().waitFor();
    await page.getByRole("button", { name: "Ln 2, Col 1" }).waitFor();
  });

  test("a notebook's cell has the words of its project", async () => {
    const notebook = { cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 5 };
    writeFileSync(join(folder, "two/book.ipynb"), JSON.stringify(notebook));
    await vscode.open("book.ipynb");
    await page.getByText("Cell 1 of 1").waitFor();
    await vscode.palette("Problems: Focus on Problems View");
    const messages = () => page.locator(".markers-panel .marker-message-line").allTextContents();
    await eventually(async () => (await messages()).join()).toMatch(/'receive'.{0,30}Ln 1, Col 4/);
    expect((await messages()).join()).not.toContain("'separate'");
  });

  test("the extension has an icon, a picture on its page, and a walkthrough of three steps", async () => {
    await vscode.palette("Extensions: Show Installed Extensions");
    await page.locator(".extension-list-item", { hasText: "nlmspell" }).first().click();
    const isLoaded = (image) => image.naturalWidth > 100;
    await eventually(() => page.locator(".extension-editor img.icon").first().evaluate(isLoaded)).toBe(true);
    const picture = page.frameLocator("iframe.webview").last().frameLocator("iframe").locator("img");
    await eventually(() => picture.evaluate(isLoaded)).toBe(true);
    await vscode.screenshot("page");
    await vscode.palette("Welcome: Open Walkthrough");
    await vscode.pick("Get started with nlmspell");
    await eventually(() => page.locator(".getting-started-step").count()).toBe(3);
  });
});
