import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/process.ts";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const { components } = JSON.parse(read("dist/sbom.cdx.json"));

test("THIRD-PARTY.md lists exactly the packages that the build bundles, each under its licence", () => {
  const section = read("THIRD-PARTY.md").split("## Bundled packages")[1].split("\n## ")[0];
  const listed = section
    .split("\n- **")
    .slice(1)
    .flatMap((item) => Array.from(item.matchAll(/`(.+?)`/g), ([, name]) => `${name}: ${item.split(":**")[0]}`));
  const bundled = new Set(components.map(({ name, licenses }) => `${name}: ${licenses[0].expression}`));
  expect(listed.sort()).toEqual([...bundled].sort());
});

test("the notices hold a licence text for each of them", () => {
  const texts = read("dist/NOTICES.txt")
    .split(/^===== .* =====$/m)
    .slice(1);
  expect(texts).toHaveLength(components.length);
  expect(texts.filter((text) => !/permission|redistribution|licen[cs]e/i.test(text))).toEqual([]);
});

test("the only native libraries are onnxruntime's own", () => {
  const files = readdirSync(join(ROOT, "dist/bin"), { recursive: true }).map((path) => basename(path as string));
  expect(files).toContain("onnxruntime.dll");
  expect(files.filter((name) => name.includes(".") && !name.includes("onnxruntime"))).toEqual([]);
});
