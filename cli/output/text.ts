import { quote } from "../../core/finding.ts";
import type { CheckedFile } from "../checking.ts";
import { printable } from "../terminal.ts";
import { locate } from "./located.ts";

export function asText(file: CheckedFile): string {
  return locate(file)
    .map(({ line, column, text, suggestions, kind }) => {
      const advice =
        suggestions.length > 0 ? `${quote(text)} should be ${quote(suggestions[0])}` : `unknown word ${quote(text)}`;
      return `${printable(`${file.path}:${line}:${column}: ${advice} (${kind})`)}\n`;
    })
    .join("");
}
