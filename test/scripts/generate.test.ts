import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { formatOfFile } from "../../core/prose/formats.ts";
import { generatedFiles } from "../../scripts/generate.ts";
import { ROOT } from "../support/process.ts";

test.each([...generatedFiles()])("%s is as `npm run generate` writes it", (path, text) => {
  expect(readFileSync(path, "utf8")).toBe(text);
});

test.each(["a/b.qmd", "b.ltx", "a/b.rkt", "a/README", "a/Jenkinsfile", "a.png", "a/robots.txt", "a/NOT-README"])(
  "the pre-commit hook takes %s if we read it",
  (path) => {
    const [{ files, exclude }] = parse(readFileSync(join(ROOT, ".pre-commit-hooks.yaml"), "utf8"));
    const isTaken = new RegExp(files.replace("(?i)", ""), "i").test(path) && !new RegExp(exclude).test(path);
    expect(isTaken).toBe(formatOfFile(path) !== undefined);
  },
);
