import { printableJson } from "../terminal.ts";
import { locate } from "./located.ts";
import type { Output } from "./output.ts";

export function jsonOutput(): Output {
  const files: { path: string; model: string; findings: object[] }[] = [];
  return {
    add(file) {
      const findings = locate(file).map(
        ({ start, end, line, column, text, kind, rule, confidence, sure, suggestions }) => ({
          start,
          end,
          line,
          column,
          text,
          kind,
          rule,
          confidence,
          sure,
          suggestions,
        }),
      );
      files.push({ path: file.path, model: file.model, findings });
      return "";
    },
    // A file names its model only if its project uses another one than the first.
    finish: (model) =>
      printableJson({
        model,
        files: files.map((file) => ({ ...file, model: file.model === model ? undefined : file.model })),
      }),
  };
}
