import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nlmspell, ROOT, run, scratchFolder } from "../support/process.ts";

const repositories = readFileSync(join(ROOT, "test/fixtures/harm.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const runsAlone = ({ files, all }) => all || Object.keys(files).some((name) => /^(cspell|nlmspell)/.test(name));

async function expectNoHarm(some) {
  const place = (id: string, name: string) =>
    some.length > 1 ? join(String(repositories.findIndex((one) => one.id === id)), name) : name;
  const cwd = scratchFolder(
    Object.fromEntries(
      some.flatMap(({ id, files }) => Object.keys(files).map((name) => [place(id, name), files[name]])),
    ),
  );
  await run("git", ["init"], { cwd });
  await nlmspell(["fix", "--write", ".", ...(some[0].all ? ["--all"] : [])], { cwd });
  for (const { id, files, keep, mend, never = [] } of some) {
    const texts = Object.keys(files).map((name) => readFileSync(join(cwd, place(id, name)), "utf8"));
    for (const wanted of [...keep, mend]) expect.soft(texts.join("\n"), id).toContain(wanted);
    for (const unwanted of never) expect.soft(texts.join("\n"), id).not.toContain(unwanted);
  }
}

describe("fix --write mends the plain typo and leaves the rest", () => {
  // These share one run, so that the model is loaded once.
  test("in repositories without settings", async () => {
    expect(repositories).toHaveLength(40);
    await expectNoHarm(repositories.filter((one) => !runsAlone(one)));
  });

  test.each(repositories.filter(runsAlone))("in $id", (one) => expectNoHarm([one]));
});
