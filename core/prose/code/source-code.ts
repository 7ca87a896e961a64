import { Language, type Node, Parser, type Tree } from "web-tree-sitter";
import { flatMapInSteps, type Steps } from "../../helpers/steps.ts";
import { applyReplacements, type Span } from "../../span.ts";
import { type Line, linesIn, nextLine, restOf } from "../lines.ts";
import { type Prose, ProseBuilder, type Reader, stepwiseReader } from "../prose.ts";
import { protectElements } from "../protected-markup.ts";
import { addCommentProse } from "./comment-prose.ts";

interface Comment extends Span {
  /** What opens it, such as `///` or `"""`. */
  readonly marker: string;
}

const COMMENT_NODES = ["comment", "line_comment", "block_comment"];
const MARKER = /^(?:\/\/[/!]?<?|\/\*+!?<?|#+(?!!)|#|<#|=begin.*|[rRuU]?(?:"""|'''|"))/;
const LINE_COMMENT = /^(?:\/\/|#)/;
const CLOSER = /(?<!\*)\*+\/$|#>$|^=end.*$|"""$|'''$|"$/;
const BETWEEN_LINES = /^[ \t]*(?:\r\n|\r|\n)?[ \t]*$/;

/** At each comment line, Python's grammar looks ahead past all the others, so it is given a run of them as one line. */
const COMMENT_RUN = /^[ \t]*#.*(?:[\r\n]\s*#.*)+/gm;
/** `go test` compares the rest of such a comment with what the example prints. */
const GO_OUTPUT = /^\s*(?:unordered )?output:/i;
/** The parser reports its progress every hundred operations. */
const REPORTS_PER_STEP = 10;

let runtime: Promise<void> | undefined;

/** `load` gives the WebAssembly of tree-sitter itself, or of a grammar. */
export async function openCodeReader(grammar: string, load: (name: string) => Uint8Array): Promise<Reader> {
  runtime ??= Parser.init({ wasmBinary: load("runtime") });
  await runtime;
  const language = await Language.load(load(grammar));
  return stepwiseReader(function* (source) {
    const tree = yield* parse(
      language,
      grammar === "python" ? source.replace(COMMENT_RUN, (run) => run.replace(/[\r\n]/g, " ")) : source,
    );
    try {
      return yield* readComments(source, yield* commentsIn(source, tree, grammar), grammar);
    } finally {
      tree.delete();
    }
  });
}

/** Each document has its own parser, which keeps its place during a pause. */
function* parse(language: Language, source: string): Steps<Tree> {
  const parser = new Parser().setLanguage(language);
  // The grammars do not take a lone carriage return for the end of a line.
  const text = source.replace(/\r(?!\n)/g, "\n");
  try {
    for (;;) {
      let reports = 0;
      const tree = parser.parse(text, null, { progressCallback: () => ++reports > REPORTS_PER_STEP });
      if (tree) return tree;
      if (reports <= REPORTS_PER_STEP) throw new Error("its grammar could not parse it");
      yield;
    }
  } finally {
    parser.delete();
  }
}

function* commentsIn(source: string, { rootNode }: Tree, grammar: string): Steps<Comment[]> {
  // A docstring is found from its statement, since asking a node for its parent searches from the root.
  const nodes = rootNode.descendantsOfType(grammar === "python" ? ["comment", "expression_statement"] : COMMENT_NODES);
  return yield* flatMapInSteps(nodes, (node) =>
    node.type !== "expression_statement" || (node.childCount === 1 && node.firstChild?.type === "string")
      ? commentAt(source, node)
      : [],
  );
}

function commentAt(source: string, { startIndex: start, endIndex }: Node): Comment[] {
  const text = source.slice(start, endIndex).trimEnd();
  const marker = MARKER.exec(text)?.[0];
  if (marker?.startsWith("#"))
    return Array.from(text.matchAll(/(#+).*/g), ({ 0: line, 1: signs, index }) => ({
      start: start + index,
      end: start + index + line.trimEnd().length,
      marker: signs,
    }));
  return marker ? [{ start, end: start + text.length, marker }] : [];
}

function* readComments(source: string, found: readonly Comment[], grammar: string): Steps<Prose> {
  const comments = found.filter(({ start }, index) => start >= (found[index - 1]?.end ?? 0));
  const blocks: Line[][] = [];
  for (const [index, comment] of comments.entries()) {
    const lines = contentOf(source, comment);
    if (continues(source, comments[index - 1], comment)) blocks[blocks.length - 1].push(...lines);
    else blocks.push(lines);
    yield;
  }
  const content = blocks.flat();
  const between = content.map(({ start }, index) => {
    const from = content[index - 1]?.end ?? 0;
    return { start: from, end: start, text: " ".repeat(start - from) };
  });
  const prose = new ProseBuilder(source, applyReplacements(source, between));
  for (const { start, end, marker } of comments) prose.comments.push({ start: start + marker.length, end });
  protectElements(prose);
  for (const lines of blocks) {
    addCommentProse(
      prose,
      grammar === "go"
        ? lines.slice(
            0,
            nextLine(lines, 0, ({ text }) => GO_OUTPUT.test(text)),
          )
        : lines,
    );
    yield;
  }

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
