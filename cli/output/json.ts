import { publicFinding } from "../../api/public-findings.ts";
import { shownPath } from "../inputs.ts";
import { printableJson } from "../terminal.ts";
import type { Output } from "./output.ts";

export function jsonOutput(): Output {
  const files: { path: string; model?: string; findings: object[] }[] = [];
  return {
    add: (file) => files.push({ path: shownPath(file), model: file.model, findings: file.findings.map(publicFinding) }),
    // A file names its model only if its project uses another one than the first.
    finish: ({ model, omissions }) =>
      printableJson({
        model,
        files: files.map((file) => ({ ...file, model: file.model === model ? undefined : file.model })),
        unchecked: omissions[0] && omissions.map(({ message }) => message),
      }),
  };
}
