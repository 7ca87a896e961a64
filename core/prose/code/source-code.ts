import { Language, type Node, Parser } from "web-tree-sitter";
import { applyReplacements, type Span } from "../../span.ts";
import { type Line, linesIn, restOf } from "../lines.ts";
import { type Prose, ProseBuilder, type Reader } from "../prose.ts";
import { addCommentProse } from "./comment-prose.ts";

interface Comment extends Span {
  /** What opens it, such as `///` or `"""`. */
  readonly marker: string;
}

const COMMENT_NODES = ["comment", "line_comment", "block_comment"];
const MARKER = /^(?:\/\/[/!]?<?|\/\*+!?<?|#+(?!!)|#|<#|=begin.*|[rRuU]?(?:"""|'''|"))/;
const LINE_COMMENT = /^(?:\/\/|#)/;
const CLOSER = /\*+\/$|#>$|^=end.*$|"""$|'''$|"$/;
const BETWEEN_LINES = /^[ \t]*(?:\r\n|\r|\n)?[ \t]*$/;

let runtime: Promise<void> | undefined;

/** `load` gives the WebAssembly of tree-sitter itself, or of a grammar. */
export async function openCodeReader(grammar: string, load: (name: string) => Uint8Array): Promise<Reader> {
  runtime ??= Parser.init({ wasmBinary: load("runtime") });
  await runtime;
  const parser = new Parser().setLanguage(await Language.load(load(grammar)));
  return (source) => {
    // The grammars do not take a lone carriage return for the end of a line.
    const tree = parser.parse(source.replace(/\r(?!\n)/g, "\n"));
    if (!tree) throw new Error(`the ${grammar} grammar could not parse it`);
    try {
      const docstrings = grammar === "python" ? tree.rootNode.descendantsOfType("string").filter(isDocstring) : [];
      const nodes = [...tree.rootNode.descendantsOfType(COMMENT_NODES), ...docstrings].sort(
        (a, b) => a.startIndex - b.startIndex,
      );
      return readComments(
        source,
        nodes.flatMap((node) => commentAt(source, node)),
      );
    } finally {
      tree.delete();
    }
  };
}

function isDocstring({ parent }: Node): boolean {
  return parent?.type === "expression_statement" && parent.childCount === 1;
}

function commentAt(source: string, { startIndex: start, endIndex }: Node): Comment[] {
  const text = source.slice(start, endIndex).trimEnd();
  const marker = MARKER.exec(text)?.[0];
  return marker ? [{ start, end: start + text.length, marker }] : [];
}

function readComments(source: string, found: readonly Comment[]): Prose {
  const comments = found.filter(({ start }, index) => start >= (found[index - 1]?.end ?? 0));
  const blocks: Line[][] = [];
  for (const [index, comment] of comments.entries()) {
    const lines = contentOf(source, comment);
    if (continues(source, comments[index - 1], comment)) blocks[blocks.length - 1].push(...lines);
    else blocks.push(lines);
  }
  const content = blocks.flat();
  const between = content.map(({ start }, index) => {
    const from = content[index - 1]?.end ?? 0;
    return { start: from, end: start, text: " ".repeat(start - from) };
  });
  const prose = new ProseBuilder(source, applyReplacements(source, between));
  for (const { start, end, marker } of comments) prose.comments.push({ start: start + marker.length, end });
  for (const lines of blocks) addCommentProse(prose, lines);

  const code = applyReplacements(
    source,
    comments.map((comment) => ({ ...comment, text: " " })),
  );
  const identifiers = new Set(code.replace(/"[^"\n]*"|'[^'\n]*'/g, " ").match(/[\p{L}\d_]+/gu));
  for (const word of new Set(content.flatMap(({ text }) => text.match(/\p{L}+/gu) ?? [])))
    if (identifiers.has(word)) prose.names.push(word);
  return prose;
}

/** Whether a line comment goes on from the one above it. */
function continues(source: string, previous: Comment | undefined, comment: Comment): boolean {
  if (previous?.marker !== comment.marker || !LINE_COMMENT.test(comment.marker)) return false;
  return BETWEEN_LINES.test(source.slice(previous.end, comment.start));
}

/** The lines of a comment without its markers. */
function contentOf(source: string, { start, end, marker }: Comment): Line[] {
  const lines = linesIn(source, { start: start + marker.length, end });
  if (LINE_COMMENT.test(marker)) return lines;
  const last = lines.pop() as Line;
  lines.push(...linesIn(source, { start: last.start, end: last.end - (CLOSER.exec(last.text)?.[0].length ?? 0) }));
  // The first line begins at the marker, so the others lose the indentation that they share.
  const stripped = lines.map((line, index) =>
    index > 0 && marker.startsWith("/*") ? restOf(line, /^\s*\*+(?!\S)/.exec(line.text)?.[0].length ?? 0) : line,
  );
  const shared = stripped
    .slice(1)
    .reduce((least, { text }) => (text.trim() ? Math.min(least, text.search(/\S/)) : least), Number.POSITIVE_INFINITY);
  return stripped.map((line, index) =>
    restOf(line, index === 0 ? Math.max(0, line.text.search(/\S/)) : Math.min(shared, line.text.length)),
  );
}
