import { escapeUTF8 } from "entities";
import { describeFinding } from "../../core/finding.ts";
import { repositoryPath } from "../inputs.ts";
import { EXIT, printable } from "../terminal.ts";
import type { Output } from "./output.ts";
import { contextOf, placeOf } from "./text.ts";

/**
 * A suite for each file, with a failed case for each finding or else one that passes. GitLab shows a failure's text and
 * not its message, and keeps one of the cases that share a name.
 */
export function junitOutput(): Output {
  const suites: string[] = [];
  const totals = { tests: 0, failures: 0 };
  function addSuite(name: string, cases: readonly string[], failures: number): void {
    totals.tests += cases.length;
    totals.failures += failures;
    suites.push(
      `  <testsuite name="${name}" tests="${cases.length}" failures="${failures}">`,
      ...cases.map((one) => `    ${one}`),
      "  </testsuite>",
    );
  }
  return {
    add(file) {
      const path = escaped(repositoryPath(file));
      const cases = file.findings.map((finding, index) => {
        // A finding in a path or an archive has no line to tell it from the others.
        const number = finding.within ? ` (${index + 1})` : "";
        const name = escaped(`${placeOf(repositoryPath(file), finding)} ${finding.anchor.word}${number}`);
        const [message, context] = [describeFinding(finding), contextOf(file, finding).join("")].map(escaped);
        const failure = `<failure type="${finding.kind}" message="${message}">${message}\n${context}</failure>`;
        return `<testcase classname="${path}" name="${name}" file="${path}" line="${finding.line}">${failure}</testcase>`;
      });
      addSuite(path, cases[0] ? cases : [`<testcase classname="${path}" name="spelling"/>`], cases.length);
    },
    finish({ omissions }) {
      const unread =
        omissions.map(({ message }) => escaped(message)).join("&#10;") || "The log names those that were not.";
      const outcome = process.exitCode === EXIT.failure ? "error" : omissions[0] && "skipped";
      const details = `<${outcome} message="${unread}">${unread}</${outcome}>`;
      if (outcome) addSuite("nlmspell", [`<testcase name="every file is read">${details}</testcase>`], 0);
      const root = `<testsuites name="nlmspell" tests="${totals.tests}" failures="${totals.failures}">`;
      return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, "</testsuites>\n"].join("\n");
    },
  };
}

function escaped(text: string): string {
  return escapeUTF8(printable(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd"));
}
