// Auto Save is off, as in all tests of VS Code.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { scratchFolder } from "../support/process.ts";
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

async function start(files = FILES, first = "start.md") {
  const folder = scratchFolder(files);
  const vscode = await startVscode(VSIX, folder, first);
  await eventually(() => vscode.status.textContent()).toContain("ngram");
  const saved = async (name: string) => {
    await vscode.palette("File: Save All");
    return readFileSync(join(folder, name), "utf8");
  };
  const applyPreview = () => vscode.page.locator(".bulk-edit-panel .monaco-button", { hasText: "Apply" }).click();
  return { ...vscode, saved, applyPreview };
}

test("the review of a workspace mends a closed notebook", { timeout: 400_000 }, async () => {
  const { page, palette, applyPreview, saved } = await start();
  await palette("nlmspell: Review All Corrections in Workspace");
  await page.locator(".bulk-edit-panel .monaco-list-row", { hasText: "We recievereceive the mail." }).waitFor();
  await applyPreview();
  await eventually(() => saved("book.ipynb")).toMatch(/receive.*separate/s);
});

test("Correct Whole Document takes every cell, also from a rendered one", { timeout: 400_000 }, async () => {
  const { page, open, palette, toast, saved } = await start();
  await open("book.ipynb");
  await page.getByText("Cell 1 of 42").waitFor();
  await palette("nlmspell: Correct Whole Document");
  await toast("2 fixes made").waitFor();
  await eventually(() => saved("book.ipynb")).toMatch(/receive.*separate/s);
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

test("a name is renamed in a preview: by its language in all files, or else in its one file", {
  timeout: 400_000,
}, async () => {
  const vscode = await start({
    ...FILES,
    "tsconfig.json": "{}",
    "a.ts": "export const recievedItems = 1;\n",
    "b.ts": 'import { recievedItems } from "./a";\nconsole.log(recievedItems);\n',
    "c.py": "def count(seperate_items):\n    return len(seperate_items)\n",
  });
  for (const [name, column, title] of [
    ["c.py", 13, "to 'separate_items'"],
    ["a.ts", 16, "to 'receivedItems'"],
  ] as const) {
    await vscode.open(name);
    await eventually(vscode.underlines).toBe(1);
    await vscode.openFixes(1, column);
    await vscode.choose(title);
    await vscode.applyPreview();
  }
  await eventually(() => vscode.saved("b.ts")).toBe(
    'import { receivedItems } from "./a";\nconsole.log(receivedItems);\n',
  );
  expect(await vscode.saved("c.py")).toBe("def count(separate_items):\n    return len(separate_items)\n");
});
