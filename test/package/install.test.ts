import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT, run, scratchFolder } from "../support/process.ts";

const CHECK = ["check", "--model", "smollm2-135m", "--no-cache", join(ROOT, "examples/letter.md")];
const FOUND = { code: 1, stdout: expect.stringMatching(/'form'.*'from'/) };
/** `npm run` hands the checkout's settings down, and a user has none of them. */
const env = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^npm_/.test(name))
    .map((name) => [name, undefined]),
);

describe("the tarball", () => {
  /** A project outside the checkout, with the package installed. */
  let cwd: string;
  let tarball: string;

  beforeAll(async () => {
    cwd = mkdtempSync(join(tmpdir(), "nlmspell-"));
    expect(await run("npm", ["pack", "--pack-destination", cwd])).toMatchObject({ code: 0 });
    tarball = join(cwd, readdirSync(cwd)[0]);
    writeFileSync(join(cwd, "package.json"), "{}");
    expect(await run("npm", ["install", tarball], { cwd, env })).toMatchObject({ code: 0 });
    return () => rmSync(cwd, { recursive: true, force: true });
  }, 400_000);

  function node(name: string, source: string) {
    writeFileSync(join(cwd, name), source);
    return run(process.execPath, [name], { cwd, env });
  }

  test("installs with no flags and no other package, and its command checks", async () => {
    expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["nlmspell"]);
    expect(readdirSync(join(cwd, "node_modules/nlmspell"))).toEqual(
      expect.arrayContaining(["LICENSE", "THIRD-PARTY.md", "CHANGELOG.md", "lsp"]),
    );
    expect(await run(join(cwd, "node_modules/.bin/nlmspell"), CHECK, { cwd, env })).toMatchObject(FOUND);
  });

  test("installs globally, and checks without opening a connection", async () => {
    const [global, cwd] = [scratchFolder(), scratchFolder()];
    expect(await run("npm", ["install", "--global", "--prefix", global, tarball], { cwd, env })).toMatchObject({
      code: 0,
    });
    // The system calls show what native code does too.
    const trace = ["-f", "-o", "calls", "-e", "trace=socket,connect,execve", join(global, "bin/nlmspell"), ...CHECK];
    expect(await run("strace", trace, { cwd, env })).toMatchObject(FOUND);
    expect(readFileSync(join(cwd, "calls"), "utf8")).toMatch(/^(?!.*(AF_INET|connect\()).*execve.*execve/s);
  });

  test("holds the page, and the notices of its libraries", () => {
    const dist = join(cwd, "node_modules/nlmspell/dist");
    expect(readdirSync(join(dist, "page"))).toEqual(["index.html", "main.js", "style.css"]);
    expect(readFileSync(join(dist, "NOTICES.txt"), "utf8")).toMatch(/= @codemirror\/lint .*= hono /s);
  });

  test("loads with import, and runs its example", async () => {
    const example = readFileSync(join(cwd, "node_modules/nlmspell/examples/check.mjs"), "utf8");
    expect(await node("example.mjs", example)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("form -> from"),
    });
  });

  test("loads with require, and lets a process that never closes its checker end", async () => {
    const source = `require("nlmspell").createChecker({ model: "smollm2-135m", cache: false })
      .then((checker) => checker.check("I received a long letter form my sister."))
      .then((findings) => console.log(findings.map(({ text }) => text).join()));`;
    expect(await node("unclosed.cjs", source)).toMatchObject({ code: 0, stdout: "form\n", stderr: "" });
  });

  test("has types that compile in a strict project with no other package", async () => {
    writeFileSync(
      join(cwd, "use.mts"),
      `import { createChecker, type Finding } from "nlmspell";
      export async function firstStart(text: string): Promise<number> {
        const checker = await createChecker({ words: ["frobnicate"] });
        const findings: Finding[] = await checker.check(text, { language: "markdown" });
        // @ts-expect-error
        await checker.check(1);
        await checker.close();
        return findings[0].start;
      }`,
    );
    cpSync(join(cwd, "use.mts"), join(cwd, "use.cts"));
    const flags = ["--strict", "--noEmit", "--module", "node16", "--skipLibCheck", "false", "use.mts", "use.cts"];
    expect(await run(join(ROOT, "node_modules/.bin/tsc"), flags, { cwd })).toMatchObject({ code: 0, stdout: "" });
  });
});

test("npx runs the last commit from a git URL", { timeout: 600_000 }, async () => {
  const cwd = scratchFolder();
  expect(await run("npx", ["--yes", `git+${pathToFileURL(ROOT)}`, ...CHECK], { cwd, env })).toMatchObject(FOUND);
});
