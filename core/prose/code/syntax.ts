// From what a parser or a scanner has found in code to its prose.
import type { Steps } from "../../helpers/steps.ts";
import type { Span } from "../../span.ts";
import { type Line, linesIn, nextLine, restOf } from "../lines.ts";
import { ProseBuilder } from "../prose.ts";
import { protectElements } from "../protected-markup.ts";
import { gapsBetween, masked } from "../spans.ts";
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
  errorAt?: number;
  /** Whether this was found without a real parser, or in spite of a fault that is not reported. */
  readonly isGuessed?: boolean;
}

const BETWEEN_LINES = /^[ \t]*(?:\r\n|\r|\n)?[ \t]*$/;
const QUOTED = /"[^"\n]*"|'[^'\n]*'/g;
const NAME = /[\p{L}\d_]+/gu;
/** `go test` compares the rest of such a comment with what the example prints. */
const GO_OUTPUT = /^\s*(?:unordered )?output:/i;

export function emptySyntax(): Syntax {
  return { comments: [], strings: [], identifiers: [] };
}

export function* addSyntax(prose: ProseBuilder, syntax: Syntax, language?: string): Steps<void> {
  const { source } = prose;
  const comments = syntax.comments.filter(({ start }, index, all) => start >= (all[index - 1]?.end ?? 0));
  yield* addComments(prose, comments, language);
  yield* addStrings(prose, syntax.strings);
  for (const span of syntax.identifiers) prose.identifiers.push(span);
  if (syntax.isGuessed || syntax.errorAt !== undefined) prose.doubtAll();
  if (syntax.errorAt !== undefined) prose.reportUnread(syntax.errorAt);

  const texts = [...comments, ...syntax.strings].sort((a, b) => a.start - b.start);
  const code = gapsBetween(texts, { start: 0, end: source.length }).map(({ start, end }) => source.slice(start, end));
  const inCode = new Set(code.join(" ").replace(QUOTED, " ").match(NAME));
  const words = new Set(prose.paragraphs.flatMap(({ text }) => text.match(/\p{L}+/gu) ?? []));
  for (const word of words) if (inCode.has(word)) prose.names.push(word);
}

export function* addComments(prose: ProseBuilder, comments: readonly Comment[], language?: string): Steps<void> {
  const { source } = prose;
  const blocks: Line[][] = [];
  for (const [index, comment] of comments.entries()) {
    const lines = contentOf(source, comment);
    if (continues(source, comments[index - 1], comment)) blocks[blocks.length - 1].push(...lines);
    else blocks.push(lines);
    yield;
  }
  // Markers and code are blank, so that the lines of a comment read as one text.
  const between = gapsBetween(blocks.flat(), { start: 0, end: source.length }).slice(0, -1);
  const commentProse = new ProseBuilder(source);
  commentProse.visible = masked(source, between, ({ length }) => " ".repeat(length));
  commentProse.where = "comment";
  for (const { start, end, marker } of comments) commentProse.comments.push({ start: start + marker.length, end });
  protectElements(commentProse);
  for (const lines of blocks) {
    const end = language === "go" ? nextLine(lines, 0, ({ text }) => GO_OUTPUT.test(text)) : lines.length;
    addCommentProse(commentProse, lines.slice(0, end));
    yield;
  }
  prose.embed(commentProse, 0);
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
