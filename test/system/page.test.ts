// The page of `nlmspell serve`, in Chromium. With SCREENSHOTS set to a folder, its pictures go there.
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { onPath } from "../editors/vscode.ts";
import { listen, localHub, serveFile } from "../support/hub.ts";
import { ROOT } from "../support/process.ts";
import { startServe } from "../support/serve.ts";

const TYPOS = "We did not recieve the letter. It was definately lost in the post.";
const LETTER = `Dear Annelise,

I received a long letter form my sister last week. She had looked in the attic and found our grandmother's recipes, and their was even one for the famous plum cake.

We will definately try it when you visit. Could you let me know weather the train from Ghent still runs on Sundays?`;

let browser: Browser;
let server: Awaited<ReturnType<typeof startServe>>;
const cleanups = [];
beforeAll(async () => {
  browser = await chromium.launch({
    executablePath: onPath("chromium"),
    args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
  });
  server = await startServe([], { atEnd: (cleanup) => cleanups.unshift(cleanup) });
});
afterAll(async () => {
  await browser.close();
  for (const cleanup of cleanups) await cleanup();
});

const soon = <T>(value: () => Promise<T>) => expect.poll(value, { timeout: 60_000, interval: 50 });

/** Each test also shows that the page has no errors, and asks nothing of another address. */
async function openPage(url = server.url) {
  const context = await browser.newContext({
    viewport: { width: 1000, height: 520 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (line) => /Content Security|CodeMirror/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  const click = (name: string) => page.getByRole("button", { name, exact: true }).first().click();
  return {
    page,
    click,
    text: async () => (await page.locator(".cm-line").allTextContents()).join("\n"),
    underlined: () => page.locator(".cm-lintRange").allTextContents(),
    message: () => page.locator("#message").textContent(),
    async drop(name: string, bytes: Buffer) {
      const dataTransfer = await page.evaluateHandle(
        ([name, bytes]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        },
        [name, [...bytes]],
      );
      await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
    },
    async download() {
      const [download] = await Promise.all([page.waitForEvent("download"), click("Download")]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
  };
}

test("a click accepts, dismisses and undoes, and a reload keeps all", async () => {
  const { page, click, text, underlined } = await openPage();
  await page.keyboard.insertText(TYPOS);
  await soon(underlined).toEqual(["recieve", "definately"]);
  expect(await page.locator("#findings li").first().textContent()).toContain("'recieve': did you mean 'receive'?");
  await click("receive");
  await click("Dismiss");
  expect([await text(), await underlined()]).toEqual([TYPOS.replace("recieve", "receive"), []]);
  await click("Undo");
  await soon(underlined).toEqual(["definately"]);
  await click("Undo");
  await soon(underlined).toEqual(["recieve", "definately"]);
  await page.getByRole("button", { name: "Dismiss" }).last().click();
  await click("Make the sure fixes");
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText(" It is a wierd story.");
  await page.reload();
  await soon(underlined).toEqual(["wierd"]);
  await click("Copy");
  await soon(() => page.evaluate(() => navigator.clipboard.readText())).toBe(
    `${TYPOS.replace("recieve", "receive")} It is a wierd story.`,
  );
});

test("keys alone accept, dismiss and add a word, in the text and in the list", async () => {
  const { page, text, underlined } = await openPage();
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.keyboard.insertText(`${TYPOS} That is a seperate matter for the goverment, and for the begining.`);
  await soon(underlined).toHaveLength(5);
  await press("F8", "Control+Enter", "F8", "Control+.", "F8", "Control+Shift+Enter");
  await soon(underlined).toEqual(["goverment", "begining"]);
  expect(readFileSync(join(server.config, "words.txt"), "utf8")).toBe("seperate\n");
  await page.locator("#findings button").first().focus();
  await press("Tab", "Enter", "Enter");
  expect(await text()).toBe(
    `${TYPOS.replace("recieve", "receive")} That is a seperate matter for the government, and for the beginning.`,
  );
  await press("Control+z");
  await soon(underlined).toEqual(["begining"]);
  rmSync(join(server.config, "words.txt"));
});

test("markup in a text or a name stays text", async () => {
  const { page, drop, text, underlined } = await openPage();
  const source = `<img src=x onerror="document.title='run'"> <script>document.title='run'</script>\n\n${TYPOS}`;
  await drop("<b>a.txt", Buffer.from(source));
  await soon(underlined).toContain("recieve");
  expect([await text(), await page.title(), await page.locator("#name").textContent()]).toEqual([
    source,
    "nlmspell",
    "<b>a.txt",
  ]);
  expect(await page.locator("body b, body img[src]").count()).toBe(0);
});

test("a file is read in its format, and comes back in its encoding with its line endings", async () => {
  const { page, click, drop, download, message, text, underlined } = await openPage();
  const source = "# The café\r\n\r\nWe did not recieve the `recieve` file.\nIt was lost.\r\n";
  const fixed = source.replace("recieve", "receive");
  await page.keyboard.insertText("Typed before.");
  await drop("a.md", Buffer.from(`\ufeff${source}`, "utf16le"));
  await soon(underlined).toEqual(["recieve"]);
  await click("Undo");
  expect(await text()).toBe("Typed before.");
  await page.locator(".cm-content").press("Control+y");
  await page.reload();
  await click("receive");
  expect(await download()).toEqual({ name: "a.md", bytes: Buffer.from(`\ufeff${fixed}`, "utf16le") });

  await page.setInputFiles("#file", { name: "b.md", mimeType: "", buffer: Buffer.from(source, "latin1") });
  await soon(message).toMatch(/^b\.md: is not valid UTF-8/);
  await page.selectOption("#encoding", "windows-1252");
  await click("receive");
  expect(await download()).toEqual({ name: "b.md", bytes: Buffer.from(fixed, "latin1") });

  await drop("c.pdf", Buffer.from("%PDF"));
  await soon(message).toMatch(/^c\.pdf: is of no format/);
  await drop("d.docx", Buffer.from("PK"));
  await soon(message).toMatch(/^d\.docx: is a damaged archive/);
  expect(await text()).toContain("receive");
});

test.each([
  ["docx", "word/document.xml", /<w:delText[^>]*>([^<]*)/g],
  ["odt", "content.xml", /<text:deletion>.*?<text:p[^>]*>(.*?)<\/text:p>/g],
])("a .%s comes back with the changes that were kept, tracked", async (ending, part, deletion) => {
  const { page, click, drop, download, message, text, underlined } = await openPage();
  await page.setViewportSize({ width: 1000, height: 1500 });
  await drop(`a.${ending}`, readFileSync(join(ROOT, `test/fixtures/manuscripts/libreoffice.${ending}`)));
  await soon(underlined).toEqual(expect.arrayContaining(["recieve", "seperate", "begining", "definately", "finaly"]));
  await click("beginning");
  await click("finally");
  await page.keyboard.press("Control+z");
  await page.reload();
  await soon(underlined).toEqual(expect.arrayContaining(["definately", "finaly"]));
  await click("definitely");
  const before = await text();
  await page.locator(".cm-content").press("x");
  expect([await text(), await message()]).toEqual([before, expect.stringContaining("only the suggested changes")]);
  const { name, bytes } = await download();
  const deleted = [...new AdmZip(bytes).readAsText(part).matchAll(deletion)].map(([, words]) => words);
  expect(name).toBe(`a.checked.${ending}`);
  expect(deleted.filter((words) => /recieve|begining|definately|finaly/.test(words))).toEqual([
    "begining",
    "definately",
  ]);
});

test("it shows the download and checks meanwhile, and says when the server has gone", async () => {
  const hub = await localHub((request, response) => serveFile(request, response, 30_000_000));
  const own = await startServe([], { env: hub.env });
  const { page, text, underlined } = await openPage(own.url);
  await page.keyboard.insertText(TYPOS);
  await soon(() => page.locator("#server").textContent()).toMatch(/download.*\d+%/i);
  await soon(underlined).toEqual(["recieve", "definately"]);
  await own.stop();
  await soon(() => page.locator("#server").textContent()).toContain("The server has gone");
  expect(await text()).toBe(TYPOS);
});

test("another site's page is refused, unless it was named", async () => {
  const site = `http://${await listen(createServer((_, response) => response.end("A site")))}`;
  const allowing = await startServe(["--model", "ngram", "--allow-origin", site]);
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(site);
  const ask = (url: string) =>
    page.evaluate(
      (url) =>
        fetch(`${url}/v2/check?language=en&text=Hello`).then(
          ({ status }) => status,
          () => "refused",
        ),
      url,
    );
  expect([await ask(server.url), await ask(allowing.url)]).toEqual(["refused", 200]);
});

test("it fits a desk and a phone, in light and dark", async () => {
  const { page, underlined } = await openPage();
  await page.keyboard.insertText(LETTER);
  await soon(underlined).toEqual(expect.arrayContaining(["form", "definately"]));
  const backgrounds = [];
  for (const [name, colorScheme, width, height] of [
    ["page", "light", 1000, 520],
    ["phone", "dark", 360, 720],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const item = await page.locator("#findings li").first().boundingBox();
    expect(item.y + item.height).toBeLessThan(height);
    backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  expect(backgrounds[0]).not.toBe(backgrounds[1]);
});
