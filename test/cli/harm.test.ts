import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nlmspell, ROOT, run, scratchFolder } from "../support/process.ts";

const repositories = readFileSync(join(ROOT, "test/fixtures/harm.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

// The repositories share a run, so that the model is loaded once.
test.each([[[]], [["--all"]]])("fix --write %s mends the plain typo and leaves the rest", async (flags) => {
  expect(repositories).toHaveLength(52);
  const some = repositories.filter(({ all = false }) => all === flags.includes("--all"));
  const cwd = scratchFolder(
    Object.fromEntries(
      some.flatMap(({ files }, index) => Object.keys(files).map((name) => [join(`${index}`, name), files[name]])),
    ),
  );
  for (const index of some.keys()) await run("git", ["init", `${index}`], { cwd });
  await nlmspell(["fix", "--write", ".", ...flags], { cwd });
  for (const [index, { id, files, keep, mend, never = [] }] of some.entries()) {
    const texts = Object.keys(files).map((name) => readFileSync(join(cwd, `${index}`, name), "utf8"));
    for (const wanted of [...keep, mend]) expect.soft(texts.join("\n"), id).toContain(wanted);
    for (const unwanted of never) expect.soft(texts.join("\n"), id).not.toContain(unwanted);
  }
});
