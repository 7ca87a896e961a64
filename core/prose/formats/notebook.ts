// A Jupyter notebook as it is saved. Each cell is read on its own, and its findings point into the JSON.
import { findNodeAtLocation, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Span } from "../../span.ts";
import { C_LIKE, SCANNED_LANGUAGES } from "../code/languages.ts";
import { scanningReader } from "../code/scanner.ts";
import { openCodeReader } from "../code/source-code.ts";
import { blanked, linesIn } from "../lines.ts";
import { assertSize, proseReader, type Reader, readProseInSteps } from "../prose.ts";
import { readMarkdown } from "./markdown.ts";

const CHARACTER = /\\u[\da-fA-F]{4}|\\.|[\s\S]/g;
/** IPython's commands and requests for help, which are not Python. */
const MAGIC = /^[ \t]*(?:\w+ ?= ?)?[%!](?!=).*|^[\w.]+\?+$/gm;
/** A cell for another program. Those that only time or capture a cell still hold Python. */
const CELL_MAGIC = /^\s*%%(?!time|capture|prun)/;
/** Python writes these into outputs, though JSON has no such values. */
const NOT_A_NUMBER = /(?:NaN|-?Infinity)(?=\s*[,}\]])/g;
const C_FAMILY = /^(?:javascript|typescript|java|c\+\+\d*|c#|rust|go)$/;

export async function openNotebookReader(load: (name: string) => Uint8Array): Promise<Reader> {
  const readPython = await openCodeReader("python", load);
  return proseReader(function* (prose, source, options) {
    const errors: ParseError[] = [];
    const root = parseTree(
      source.replace(NOT_A_NUMBER, ({ length }) => "0".padEnd(length)),
      errors,
      { allowTrailingComma: true },
    );
    const cells = childAt(root, "cells");
    if (errors.length > 0 && source.trim() !== "")
      throw new Error(
        `it is not a notebook: its JSON does not parse at line ${linesIn(source.slice(0, errors[0].offset)).length}`,
      );
    if (root && cells?.type !== "array")
      throw new Error('it is not a notebook of version 4: it has no list of "cells"');
    const named =
      childAt(root, "metadata", "kernelspec", "language") ?? childAt(root, "metadata", "language_info", "name");
    const language = String(named?.value ?? "python").toLowerCase();
    const scanned = C_FAMILY.test(language)
      ? C_LIKE
      : SCANNED_LANGUAGES.find(({ ids }) => ids.split(" ").includes(language));
    const readCode = /^i?python/.test(language) ? readPython : scanned && scanningReader(scanned);

    prose.code = "";
    for (const [index, cell] of (cells?.children ?? []).entries()) {
      const { text, places } = sourceOf(cell, source);
      const type = childAt(cell, "cell_type")?.value;
      const read =
        type === "markdown" ? readMarkdown : type === "code" && !CELL_MAGIC.test(text) ? readCode : undefined;
      if (type === "code" && !readCode && text !== "")
        prose.reportUnread(cell.offset, "The language of its code cells is not known, so they were not checked.");
      if (!read || text === "") continue;
      prose.code += `${text}\n`;
      assertSize(prose.code.length);
      const inner = yield* readProseInSteps(read, read === readPython ? text.replace(MAGIC, blanked) : text, options);
      prose.embed(inner, (offset) => places[Math.min(offset, places.length - 1)], index + 1);
    }
  }, true);
}

function childAt(node: Node | undefined, ...path: string[]): Node | undefined {
  return node && findNodeAtLocation(node, path);
}

/** A cell's text, and where each of its characters stands. It is saved as one string, or as one for each line. */
function sourceOf(cell: Node, source: string): { text: string; places: Span[] } {
  const node = childAt(cell, "source");
  const strings = (node?.children ?? (node ? [node] : [])).filter(({ type }) => type === "string");
  return {
    text: strings.map(({ value }) => value).join(""),
    places: strings.flatMap(({ offset, length }) =>
      Array.from(source.slice(offset + 1, offset + length - 1).matchAll(CHARACTER), ({ 0: typed, index }) => ({
        start: offset + 1 + index,
        end: offset + 1 + index + typed.length,
      })),
    ),
  };
}
