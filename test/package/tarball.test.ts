import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run, scratchFolder } from "../support/process.ts";

test("the tarball installs outside the checkout with no flags, and checks with the neural model", async () => {
  const packed = scratchFolder();
  const cwd = scratchFolder({ "package.json": "{}" });
  // `npm run` hands the checkout's settings down, and a user has none of them.
  const env = Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^npm_/.test(name))
      .map((name) => [name, undefined]),
  );
  expect((await run("npm", ["pack", "--pack-destination", packed])).code).toBe(0);
  const install = await run("npm", ["install", join(packed, readdirSync(packed)[0])], { cwd, env });
  expect(install.code, install.stderr).toBe(0);

  const check = await run(
    join(cwd, "node_modules/.bin/nlmspell"),
    ["check", "--model", "smollm2-135m", join(ROOT, "examples/letter.md")],
    { cwd, env },
  );
  expect(check).toMatchObject({ code: 1, stdout: expect.stringContaining("'form' should be 'from'") });
});
