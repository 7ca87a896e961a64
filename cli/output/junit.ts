import { escapeUTF8 } from "entities";
import { locate } from "../../api/public-findings.ts";
import { describeFinding } from "../../core/finding.ts";
import { repositoryPath } from "../inputs.ts";
import { EXIT, printable } from "../terminal.ts";
import type { Output } from "./output.ts";
import { placeOf } from "./text.ts";

/** A suite for each file, with a failed case for each finding or else one that passes. */
export function junitOutput(): Output {
  const suites: string[] = [];
  const totals = { tests: 0, failures: 0 };
  const quoted = (text: string): string =>
    `"${escapeUTF8(printable(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd"))}"`;
  function addSuite(name: string, cases: readonly string[], failures: number): string {
    Object.assign(totals, { tests: totals.tests + cases.length, failures: totals.failures + failures });
    suites.push(
      `  <testsuite name=${quoted(name)} tests="${cases.length}" failures="${failures}">`,
      ...cases.map((one) => `    ${one}`),
      "  </testsuite>",
    );
    return "";
  }
  return {
    add(file) {
      const path = repositoryPath(file);
      const cases = locate(file).map((finding) => {
        const [name, message] = [`${placeOf(path, finding)} ${finding.anchor.word}`, quoted(describeFinding(finding))];
        const failure = `<failure type="${finding.kind}" message=${message}>${quoted(finding.excerpt.sentence).slice(1, -1)}</failure>`;
        return `<testcase classname=${quoted(path)} name=${quoted(name)} file=${quoted(path)} line="${finding.line}">${failure}</testcase>`;
      });
      return addSuite(path, cases[0] ? cases : [`<testcase classname=${quoted(path)} name="spelling"/>`], cases.length);
    },
    finish() {
      if (process.exitCode === EXIT.failure)
        addSuite(
          "nlmspell",
          ['<testcase name="every file is read"><error message="The log names those that were not."/></testcase>'],
          0,
        );
      const root = `<testsuites name="nlmspell" tests="${totals.tests}" failures="${totals.failures}">`;
      return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, "</testsuites>\n"].join("\n");
    },
  };
}
