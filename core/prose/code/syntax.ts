// From what a parser or a scanner has found in code to its prose.
import type { Steps } from "../../helpers/steps.ts";
import { applyReplacements, type Span } from "../../span.ts";
import { type Line, linesIn, nextLine, restOf } from "../lines.ts";
import { type Prose, ProseBuilder } from "../prose.ts";
import { protectElements } from "../protected-markup.ts";
import { addCommentProse } from "./comment-prose.ts";
import type { Literal } from "./string-roles.ts";
import { addStrings } from "./strings.ts";

export interface Comment extends Span {
  /** What opens it, such as `///` or `"""`. */
  readonly marker: string;
  /** Unset if it ends with its line. */
  readonly closer?: string;
}

/** Each list is in the order of the document. */
export interface Syntax {
  readonly comments: Comment[];
  readonly strings: Literal[];
  /** Where a name is defined. */
  readonly identifiers: Span[];
  /** The first place that does not parse. */
  readonly errorAt?: number;
  /** Whether a real parser has found all this, in a file without a fault. */
  readonly isParsed?: boolean;
}

const BETWEEN_LINES = /^[ \t]*(?:\r\n|\r|\n)?[ \t]*$/;
/** `go test` compares the rest of such a comment with what the example prints. */
const GO_OUTPUT = /^\s*(?:unordered )?output:/i;

export function emptySyntax(): Syntax {
  return { comments: [], strings: [], identifiers: [] };
}

export function* readSyntax(source: string, syntax: Syntax, language?: string): Steps<Prose> {
  const comments = syntax.comments.filter(({ start }, index, all) => start >= (all[index - 1]?.end ?? 0));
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
  const commentProse = new ProseBuilder(source, applyReplacements(source, between));
  commentProse.where = "comment";
  for (const { start, end, marker } of comments) commentProse.comments.push({ start: start + marker.length, end });
  protectElements(commentProse);
  for (const lines of blocks) {
    const end = language === "go" ? nextLine(lines, 0, ({ text }) => GO_OUTPUT.test(text)) : lines.length;
    addCommentProse(commentProse, lines.slice(0, end));
    yield;
  }

  const prose = new ProseBuilder(source);
  prose.embed({ ...commentProse, identifiers: syntax.identifiers }, 0);
  yield* addStrings(prose, syntax.strings);
  if (!syntax.isParsed) prose.doubtAll();
  if (syntax.errorAt !== undefined) prose.reportUnread(syntax.errorAt);

  const read = prose.sorted();
  const spans = [...comments, ...syntax.strings].sort((a, b) => a.start - b.start);
  let code = "";
  let position = 0;
  for (const { start, end } of spans) {
    code += `${source.slice(position, Math.max(position, start))} `;
    position = Math.max(position, end);
  }
  const inCode = new Set((code + source.slice(position)).replace(/"[^"\n]*"|'[^'\n]*'/g, " ").match(/[\p{L}\d_]+/gu));
  const words = new Set(read.paragraphs.flatMap(({ text }) => text.match(/\p{L}+/gu) ?? []));
  return { ...read, names: [...words].filter((word) => inCode.has(word)) };
}

/** Whether a line comment goes on from the one above it. */
function continues(source: string, previous: Comment | undefined, comment: Comment): boolean {
  if (previous?.marker !== comment.marker || comment.closer !== undefined) return false;
  return BETWEEN_LINES.test(source.slice(previous.end, comment.start));
}

/** The lines of a comment without its markers. */
function contentOf(source: string, { start, end, marker, closer }: Comment): Line[] {
  const lines = linesIn(source, { start: start + marker.length, end: end - (closer?.length ?? 0) });
  if (closer === undefined) return lines;
  // The first line begins at the marker, so the others lose the indentation that they share.
  const stripped = lines.map((line, index) =>
    index > 0 && marker.includes("*") ? restOf(line, /^\s*\*+(?!\S)/.exec(line.text)?.[0].length ?? 0) : line,
  );
  const shared = stripped
    .slice(1)
    .reduce((least, { text }) => (text.trim() ? Math.min(least, text.search(/\S/)) : least), Number.POSITIVE_INFINITY);
  return stripped.map((line, index) =>
    restOf(line, index === 0 ? Math.max(0, line.text.search(/\S/)) : Math.min(shared, line.text.length)),
  );
}
