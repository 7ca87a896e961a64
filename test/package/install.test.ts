import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT, run, scratchFolder } from "../support/process.ts";

const CHECK = ["check", "--model", "smollm2-135m", "--no-cache", join(ROOT, "examples/letter.md")];
const FOUND = { code: 1, stdout: expect.stringMatching(/'form'.*'from'/) };
/** `npm run` hands the checkout's settings down, and a user has none of them. */
const env = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^npm_/.test(name))
    .map((name) => [name, undefined]),
);

test("the tarball installs locally and globally with no flags, and checks without opening a connection", {
  timeout: 400_000,
}, async () => {
  const [packed, global, cwd] = [scratchFolder(), scratchFolder(), scratchFolder({ "package.json": "{}" })];
  expect((await run("npm", ["pack", "--pack-destination", packed])).code).toBe(0);
  const tarball = join(packed, readdirSync(packed)[0]);
  expect(await run("npm", ["install", tarball], { cwd, env })).toMatchObject({ code: 0 });
  expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["nlmspell"]);
  expect(readdirSync(join(cwd, "node_modules/nlmspell"))).toEqual(
    expect.arrayContaining(["LICENSE", "THIRD-PARTY.md", "CHANGELOG.md", "lsp"]),
  );
  expect(await run(join(cwd, "node_modules/.bin/nlmspell"), CHECK, { cwd, env })).toMatchObject(FOUND);

  expect(await run("npm", ["install", "--global", "--prefix", global, tarball], { cwd: packed, env })).toMatchObject({
    code: 0,
  });
  // The system calls show what native code does too.
  const trace = ["-f", "-o", "calls", "-e", "trace=socket,connect,execve", join(global, "bin/nlmspell"), ...CHECK];
  expect(await run("strace", trace, { cwd: packed, env })).toMatchObject(FOUND);
  expect(readFileSync(join(packed, "calls"), "utf8")).toMatch(/^(?!.*(AF_INET|connect\()).*execve.*execve/s);
});

test("npx runs the last commit from a git URL", { timeout: 600_000 }, async () => {
  const cwd = scratchFolder();
  expect(await run("npx", ["--yes", `git+${pathToFileURL(ROOT)}`, ...CHECK], { cwd, env })).toMatchObject(FOUND);
});
