import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/process.ts";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const { components, metadata } = JSON.parse(read("dist/sbom.cdx.json"));

const licencesIn = ({ licenses }) => licenses[0].expression.replaceAll("-only", "").match(/(?!AND|OR)\b[\w.-]{3,}/g);

test("the package's licence expression covers all that the build bundles", () => {
  expect(licencesIn(metadata.component)).toEqual(expect.arrayContaining(components.flatMap(licencesIn)));
});

test("the notices hold a licence text for each package, for the word lists, and for what onnxruntime includes", () => {
  const notices = read("dist/NOTICES.txt");
  for (const name of [...components.map(({ name }) => name), "scowl", "wordnet", "onnxruntime"])
    expect(notices.split(`===== ${name} `).at(-1), name).toMatch(
      /^.*=====\n.{0,3000}(permission|redistribution|licen[cs]e)/is,
    );
  expect(notices).toContain("THIRD PARTY SOFTWARE NOTICES");
});

test("the only native libraries are onnxruntime's own", () => {
  const files = readdirSync(join(ROOT, "dist/bin"), { recursive: true }).map((path) => basename(path as string));
  expect(files).toContain("onnxruntime.dll");
  expect(files.filter((name) => name.includes(".") && !name.includes("onnxruntime"))).toEqual([]);
});
