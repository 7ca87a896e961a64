// Auto Save is off, as in all tests of VS Code.
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { beforeAll, expect, test } from "vitest";
import { commitAll, ROOT, scratchFolder } from "../support/process.ts";
import { packageExtension, startVscode, VSIX } from "./vscode.ts";

const eventually = <T>(value: () => T) => expect.poll(value, { timeout: 90_000 });
const cell = (source: string) => ({ cell_type: "markdown", metadata: {}, source: [source] });
const CELLS = ["We recieve the mail.", ...Array(40).fill("All is well."), "It is in a seperate box."];
const FILES = {
  "nlmspell.toml": 'model = "ngram"',
  "start.md": "All is well.\n",
  "book.ipynb": JSON.stringify({ cells: CELLS.map(cell), metadata: {}, nbformat: 4, nbformat_minor: 4 }),
};

beforeAll(packageExtension);

async function start(files = FILES, options = {}) {
  const folder = await commitAll(scratchFolder(files));
  const vscode = await startVscode(VSIX, folder, "start.md", options);
  await eventually(() => vscode.status.textContent()).toContain("ngram");
  const saved = async (name: string) => {
    await vscode.palette("File: Save All");
    return readFileSync(join(folder, name), "utf8");
  };
  const applyPreview = () => vscode.page.locator(".bulk-edit-panel .monaco-button", { hasText: "Apply" }).click();
  return { ...vscode, folder, saved, applyPreview };
}

test("a long review of a workspace mends a closed notebook, as one step to undo", { timeout: 400_000 }, async () => {
  const { page, open, palette, applyPreview, saved } = await start({ ...FILES, "a.md": "We beleive it.\n" });
  // VS Code closes a document three minutes after an extension has opened it.
  await page.evaluate(() => {
    const later = window.setTimeout;
    window.due = [];
    window.setTimeout = (run, delay, ...given) =>
      delay === 180_000 ? -window.due.push(run) : later(run, delay, ...given);
  });
  await palette("nlmspell: Review All Corrections in Workspace");
  await page.locator(".bulk-edit-panel .monaco-list-row", { hasText: "We recievereceive the mail." }).waitFor();
  expect(await page.evaluate(() => window.due.map((run) => run()).length)).toBeGreaterThan(0);
  await page.waitForTimeout(3000);
  await applyPreview();
  const both = async () => (await saved("book.ipynb")) + (await saved("a.md"));
  await eventually(both).toMatch(/receive.*separate.*believe/s);
  await open("a.md");
  await page.keyboard.press("Control+z");
  await eventually(both).toMatch(/recieve.*seperate.*beleive/s);
});

test("Correct Whole Document takes the commit box, or from a rendered cell every cell", {
  timeout: 400_000,
}, async () => {
  const { page, open, palette, toast, saved } = await start();
  await open("book.ipynb");
  await page.getByText("Cell 1 of 42").waitFor();
  await page.keyboard.press("Control+Shift+G");
  await page.locator(".scm-editor .view-lines").click();
  await page.keyboard.type("We recieve the letter now ");
  await page.locator(".scm-editor .squiggly-info").waitFor();
  await palette("nlmspell: Correct Whole Document");
  await eventually(() => page.locator(".scm-editor .view-lines").textContent()).toContain("receive");
  expect(await saved("book.ipynb")).toBe(FILES["book.ipynb"]);

  await palette("View: Focus Active Editor Group");
  await palette("nlmspell: Correct Whole Document");
  await toast("2 fixes made").waitFor();
  await eventually(() => saved("book.ipynb")).toMatch(/receive.*separate/s);
});

test("Next Finding gets past an archive and a name, and a notebook's findings go with its file", {
  timeout: 400_000,
}, async () => {
  const { page, folder, palette, status, open, pick } = await start({
    ...FILES,
    "a.docx": readFileSync(join(ROOT, "test/fixtures/manuscripts/text-box.docx")),
    "a_mesage.md": "All is well.\n\n<!-- nlmspell: off -->\n\nWe recieve it.\n",
  });
  const listed = async () =>
    (await page.locator(".markers-panel .monaco-icon-name-container").allTextContents()).join();
  await palette("nlmspell: Check Workspace");
  await eventually(listed).toContain("book.ipynb");
  renameSync(join(folder, "book.ipynb"), join(folder, "instalation.ipynb"));
  await eventually(listed).toMatch(/^(?!.*book).*instalation/);
  const visited = new Set();
  await eventually(async () => {
    await palette("nlmspell: Next Finding");
    await page.waitForTimeout(500);
    return visited.add(await page.locator(".tab.active").textContent()).size;
  }).toBe(3);
  await palette("View: Close All Editors");
  rmSync(join(folder, "instalation.ipynb"));
  await eventually(listed).not.toContain("ipynb");

  await open("a_mesage.md");
  await eventually(() => status.textContent()).toContain("partly checked, typo in the path");
  await status.click();
  await pick("A directive on line 3");
  await page.getByRole("button", { name: "Ln 3, Col 1" }).waitFor();
});

test("the Problems list and Next Finding lead to the cells of a closed notebook", { timeout: 400_000 }, async () => {
  const { page, palette } = await start();
  await palette("nlmspell: Check Workspace");
  await page.locator(".markers-panel .monaco-list-row", { hasText: /'seperate'.*Ln 1, Col 12/ }).click();
  await page.getByText("Cell 42 of 42").waitFor();
  await palette("View: Close All Editors");
  for (const number of [1, 42, 1]) {
    await palette("nlmspell: Next Finding");
    await page.getByText(`Cell ${number} of 42`).waitFor();
  }
  expect(await page.locator(".monaco-dialog-box").count()).toBe(0);
});

/** It stands in for Java's extension, which moves a class's file, and for one that misses an importer. */
function renamingExtension() {
  const zip = new AdmZip();
  const manifest = {
    name: "a",
    publisher: "a",
    version: "1.0.0",
    engines: { vscode: "^1.91.0" },
    main: "a.js",
    activationEvents: ["*"],
  };
  const code = `const { languages, Uri, WorkspaceEdit } = require("vscode");
    languages.registerRenameProvider("java", { provideRenameEdits(document, position, name) {
      const edit = new WorkspaceEdit();
      edit.replace(document.uri, document.getWordRangeAtPosition(position), name);
      edit.renameFile(document.uri, Uri.joinPath(document.uri, "..", name + ".java"));
      return edit;
    } });`;
  zip.addFile("extension/package.json", Buffer.from(JSON.stringify(manifest)));
  zip.addFile("extension/a.js", Buffer.from(code));
  return join(scratchFolder({ "a.vsix": zip.toBuffer() }), "a.vsix");
}

test("a name is renamed in a preview: by its language in all files, or else in its one file", {
  timeout: 400_000,
}, async () => {
  const vscode = await start(
    {
      ...FILES,
      "tsconfig.json": "{}",
      "a.ts": "export const recievedItems = 1;\n",
      "b.ts": 'import { recievedItems } from "./a";\nconsole.log(recievedItems);\n',
      "c.py": "def count(seperate_items):\n    return len(seperate_items)\n",
      "MesageBox.java": "public class MesageBox {}\n",
      "AdressBook.java": "public class AdressBook {}\n",
      "Main.java": "class Main { AdressBook book; }\n",
    },
    { extensions: [renamingExtension()] },
  );
  for (const [name, column, title] of [
    ["c.py", 13, "to 'separate_items'"],
    ["a.ts", 16, "to 'receivedItems'"],
    ["MesageBox.java", 16, "to 'MessageBox'"],
    ["AdressBook.java", 16, "to 'AddressBook'"],
  ] as const) {
    await vscode.open(name);
    await eventually(vscode.underlines).toBeGreaterThan(0);
    await vscode.openFixes(1, column);
    await vscode.choose(title);
    await (name === "AdressBook.java" ? vscode.toast("Main.java has it too").waitFor() : vscode.applyPreview());
  }
  await eventually(() => vscode.saved("b.ts")).toBe(
    'import { receivedItems } from "./a";\nconsole.log(receivedItems);\n',
  );
  expect(await vscode.saved("c.py")).toBe("def count(separate_items):\n    return len(separate_items)\n");
  expect(await vscode.saved("MessageBox.java")).toBe("public class MessageBox {}\n");
  expect(existsSync(join(vscode.folder, "MesageBox.java"))).toBe(false);
});

test("a click on a manuscript's finding offers a copy with tracked changes", { timeout: 400_000 }, async () => {
  const { page, folder, palette, toast } = await start({
    ...FILES,
    "a.docx": readFileSync(join(ROOT, "test/fixtures/manuscripts/text-box.docx")),
  });
  await palette("nlmspell: Check Workspace");
  await page.locator(".markers-panel .monaco-list-row", { hasText: "mistkae" }).click();
  await page.getByRole("button", { name: "Write Copy with Tracked Changes" }).click();
  await toast("Wrote a.checked.docx, with 1 tracked change").waitFor();
  expect(readFileSync(join(folder, "a.checked.docx")).length).toBeGreaterThan(0);
});
