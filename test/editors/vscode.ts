import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, vi } from "vitest";
import { until } from "../support/editor.ts";
import { ROOT, run, scratchFolder } from "../support/process.ts";

const QUIET = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "editor.fontSize": 16,
  "git.autofetch": false,
};

export function onPath(name: string) {
  const path = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!path) throw new Error(`${name} is not on the path; see CONTRIBUTING.md`);
  return path;
}

export const VSIX = join(ROOT, ".cache/tested.vsix");

/** The browser never asks this host: the tests answer for it. */
const IMAGES = "https://docs.invalid";

export async function packageExtension() {
  mkdirSync(join(ROOT, ".cache"), { recursive: true });
  const { code, stderr } = await run("npx", ["tsx", "scripts/package-vscode.ts", "--out", VSIX, "--images", IMAGES]);
  expect(code, stderr).toBe(0);
}

/** Real VS Code, as code-server in Chromium, with the extension installed and one file open. */
export async function startVscode(
  vsix: string,
  folder: string,
  file: string,
  { settings = {}, env = {}, workspace = "", extensions = [] as string[], atEnd = onTestFinished } = {},
) {
  const home = scratchFolder(
    {
      "data/User/settings.json": JSON.stringify({ ...QUIET, ...settings }),
      "data/Machine/settings.json": JSON.stringify(settings),
    },
    atEnd,
  );
  // Its wrapper script would take whichever Node comes first on the path.
  const prefix = dirname(dirname(onPath("code-server")));
  const node = join(prefix, "bin/node");
  const args = [
    join(prefix, "share/code-server/out/node/entry.js"),
    "--user-data-dir",
    join(home, "data"),
    "--extensions-dir",
    join(home, "extensions"),
  ];
  const own = {
    EXTENSIONS_GALLERY: "{}",
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    XDG_CACHE_HOME: home,
    NLMSPELL_CONFIG_DIR: join(home, "nlmspell"),
    ...env,
  };
  const install = await run(node, [...args, ...[vsix, ...extensions].flatMap((one) => ["--install-extension", one])], {
    env: own,
  });
  expect(install.code, install.stdout + install.stderr).toBe(0);

  const flags = [
    "--bind-addr",
    "127.0.0.1:0",
    "--auth",
    "none",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-workspace-trust",
    "--disable-proxy",
  ];
  const server = spawn(node, [...args, ...flags], {
    env: { ...process.env, ...own },
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  let log = "";
  server.stdout.on("data", (part) => {
    log += part;
  });
  const browser = await chromium.launch({
    executablePath: onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
  atEnd(async () => {
    await browser.close();
    process.kill(-(server.pid as number), "SIGKILL");
    await once(server, "exit");
  });
  const host = await until(() => /listening on http:\/\/([\d.:]+)/.exec(log)?.[1]);
  const page = await browser.newPage({ viewport: { width: 1000, height: 680 } });
  page.setDefaultTimeout(90_000);
  await page.route("**", (route) =>
    new URL(route.request().url()).hostname === "127.0.0.1" ? route.continue() : route.abort(),
  );
  await page.route(`${IMAGES}/vscode.png`, (route) => route.fulfill({ path: join(ROOT, "docs/vscode.png") }));
  const payload = JSON.stringify([["openFile", `vscode-remote://${host}${join(folder, file)}`]]);
  await page.goto(`http://${host}/?${new URLSearchParams({ ...(workspace ? { workspace } : { folder }), payload })}`);

  const editor = page.locator(".editor-instance .monaco-editor").first();
  const vscode = {
    page,
    home,
    status: page.locator('[id="nlmspell.nlmspell.nlmspell.status"]'),
    underlines: () => editor.locator(".squiggly-info").count(),
    text: () =>
      editor.locator(".view-line").evaluateAll((lines) =>
        lines
          .sort((a, b) => a.offsetTop - b.offsetTop)
          .map((line) => line.textContent.replaceAll("\u00a0", " "))
          .join("\n"),
      ),
    async palette(typed: string) {
      // A page that finishes loading takes the focus, which closes the palette.
      await vi.waitFor(
        async () => {
          await page.keyboard.press("F1");
          await page.locator(".quick-input-box input").fill(`>${typed}`, { timeout: 10_000 });
          await page
            .locator(".quick-input-list .monaco-list-row", { hasText: typed })
            .first()
            .click({ timeout: 10_000 });
        },
        { timeout: 90_000 },
      );
    },
    async open(name: string) {
      await page.keyboard.press("F1");
      await page.locator(".quick-input-box input").fill(name);
      await page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().click();
      await page.locator(".tab.active", { hasText: name }).waitFor();
    },
    pick: (label: string) => page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click(),
    toast: (text: string | RegExp) => page.locator(".notification-toast", { hasText: text }),
    async openFixes(line: number, column: number) {
      await page.keyboard.press("F1");
      await page.locator(".quick-input-box input").fill(`:${line}:${column}`);
      await page
        .locator(".quick-input-list .monaco-list-row", { hasText: `line ${line}` })
        .first()
        .click();
      await page.mouse.move(0, 0);
      // The first request after the cursor has moved sometimes opens no menu.
      await until(async () => {
        await page.keyboard.press("Escape");
        await page.keyboard.press("Control+.");
        return page
          .locator(".action-widget .monaco-list-row")
          .first()
          .waitFor({ timeout: 5000 })
          .then(
            () => true,
            () => false,
          );
      });
    },
    async choose(title: string) {
      await until(async () => {
        if ((await page.locator(".action-widget .monaco-list-row.focused").textContent())?.includes(title)) return true;
        return page.keyboard.press("ArrowDown");
      });
      await page.keyboard.press("Enter");
    },
    /** Kept only if a folder is named for them. */
    screenshot: (name: string) =>
      process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) }),
  };
  atEnd(async () => void (await vscode.screenshot("last")));
  return vscode;
}
