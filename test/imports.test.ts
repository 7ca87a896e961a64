// The rules of docs/architecture.md about who may import what.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/process.ts";

/** Each top folder, with the others that it may import. */
const MAY_IMPORT = {
  core: [],
  models: ["core"],
  api: ["core", "models"],
  server: ["core", "models", "api"],
  web: ["core", "models", "api"],
  research: ["core", "models", "api"],
  cli: ["core", "models", "api", "server", "web", "research"],
  "client-vscode": ["server"],
};
const LSP = "vscode-languageserver($|/)|vscode-(languageclient|languageserver-protocol|jsonrpc|uri)";
const FILES_AND_NETWORK = "node:(fs|https?|net|child_process|os|process)";
const TENSORS = "@tensorflow/|onnx";
const JUDGING = "core/(search|decision|channel|screen)/";
const CACHES_AND_PROCESSES = "api/engine/(model-process/|result-cache|runner)";
/** For each path, how the imports begin that nothing below it may have. */
const NEVER_KNOWS = {
  core: [LSP, FILES_AND_NETWORK, TENSORS],
  models: [LSP, "core/(document|report)/", "core/prose/(formats|code)", "core/(finding|preferences)"],
  api: [LSP, "commander", "node:(readline|tty)"],
  server: [JUDGING, CACHES_AND_PROCESSES, TENSORS, "node:child_process", "models/(?!progress)"],
  web: [LSP, JUDGING, CACHES_AND_PROCESSES, TENSORS],
  "web/page": ["(models|api)/", "node:"],
  research: [LSP],
  cli: [CACHES_AND_PROCESSES, TENSORS],
  "cli/commands/check.ts": [JUDGING],
  "cli/commands/fix.ts": [JUDGING],
  "cli/output": [JUDGING],
  "client-vscode": ["server/(?!protocol/(commands|status))"],
};

const imports = Object.keys(MAY_IMPORT)
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((name) => `${top}/${name}`))
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    [...readFileSync(join(ROOT, file), "utf8").matchAll(/(?:\bfrom |^import |\bimport(\())"([^"]+)"/gm)].map(
      ([, call, name]) => ({
        file,
        target: name.startsWith(".") ? posix.join(posix.dirname(file), name) : name,
        isOnDemand: call !== undefined,
      }),
    ),
  );
const own = imports.filter(({ target }) => target.endsWith(".ts"));
const topOf = (path: string) => path.split("/")[0];
const listed = (some) => some.map(({ file, target }) => `${file} -> ${target}`);

function reachable(from: string, next: (node: string) => string[]) {
  const seen = new Set(next(from));
  for (const node of seen) for (const other of next(node)) seen.add(other);
  return [...seen];
}

test("imports run one way", () => {
  const isAllowed = ({ file, target }) => [topOf(file), ...MAY_IMPORT[topOf(file)]].includes(topOf(target));
  expect(own.length).toBeGreaterThan(500);
  expect(listed(own.filter((one) => !isAllowed(one)))).toEqual([]);
});

test.each(["cli/main.ts", ...["check", "fix", "lsp", "serve"].map((name) => `cli/commands/${name}.ts`)])(
  "%s does not load research/",
  (entry) => {
    const next = (node: string) =>
      own
        .filter(({ file, isOnDemand }) => file === node && !(isOnDemand && file === "cli/main.ts"))
        .map((one) => one.target);
    expect(next(entry)).not.toEqual([]);
    expect(reachable(entry, next).filter((file) => topOf(file) === "research")).toEqual([]);
  },
);

test.each(Object.entries(NEVER_KNOWS))("%s imports nothing that it must not know", (path, patterns) => {
  const inside = imports.filter(({ file }) => `${file}/`.startsWith(`${path}/`));
  expect(inside).not.toEqual([]);
  expect(listed(inside.filter(({ target }) => new RegExp(`^(${patterns.join("|")})`).test(target)))).toEqual([]);
});

test.each(Object.keys(MAY_IMPORT))("no two folders of %s import each other, even by way of others", (top) => {
  // A file at the top counts as a folder of its own.
  const folderOf = (path: string) => path.split("/").slice(0, 2).join("/");
  const edges = own.filter(({ file, target }) => topOf(file) === top && folderOf(file) !== folderOf(target));
  const next = (node: string) =>
    edges.filter(({ file }) => folderOf(file) === node).map(({ target }) => folderOf(target));
  expect(
    listed(edges.filter(({ file, target }) => reachable(folderOf(target), next).includes(folderOf(file)))),
  ).toEqual([]);
});
