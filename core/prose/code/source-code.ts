// The comments, strings and definitions of a language that has a tree-sitter grammar.
import { Language, type Node, Parser, type Tree } from "web-tree-sitter";
import { runAtOnce, type Steps } from "../../helpers/steps.ts";
import { isRead, proseReader, type Reader, type ReadOptions } from "../prose.ts";
import { bindsForeignInterface, borrowedNames, definedNames, isDefinition } from "./definitions.ts";
import { renamingFaults } from "./renaming.ts";
import type { Literal } from "./string-roles.ts";
import { addSyntax, emptySyntax, type Syntax } from "./syntax.ts";

const COMMENT_NODE = /^(?:line_|block_)?comment$/;
const STRING_NODE =
  /^(?:(?:template_|encapsed_|raw_)?string|(?:raw_|interpreted_|verbatim_)?string_literal|interpolated_string_expression|(?:heredoc|nowdoc)_body)$/;
/** The children of a string that are its text. Any other is code. */
const TEXT_NODE = /string|escape|content|delimiter|quote|interpolation_start|jsx_text|character_reference/;
const CODE_ELEMENT = /^<(?:code|kbd|pre|samp|script|style|var|\w*Code\w*)\b/;
const MARKER = /^(?:\/\/[/!]?<?|\/\*+!?<?|#+(?!!)|#|<#|=begin.*|[rRuU]?(?:"""|'''|"))/;
const CLOSER = /(?:(?<!\*)\*+\/|#>|(?<=[\r\n])=end.*|"""|'''|")$/;
const OPENING_QUOTE = /^(?:[\w$@]{0,3}R"\w*\(|[\w$@]{0,3}#*("""|'''|["'`])|%[qQ]?\W)/;
/** These grammars fail on much sound code, such as C with macros, and find comments and strings all the same. */
const ROUGH_GRAMMARS = ["cpp", "c-sharp", "bash", "css"];

/** At each comment line, Python's grammar looks ahead past all the others, so it is given a run of them as one line. */
const COMMENT_RUN = /^[ \t]*#.*(?:[\r\n]\s*#.*)+/gm;
/** The parser reports its progress every hundred operations. */
const REPORTS_PER_STEP = 10;

let runtime: Promise<void> | undefined;

/** `load` gives the WebAssembly of tree-sitter itself, or of a grammar. */
export async function openCodeReader(grammar: string, load: (name: string) => Uint8Array): Promise<Reader> {
  runtime ??= Parser.init({ wasmBinary: load("runtime") });
  await runtime;
  const language = await Language.load(load(grammar));
  const types = [...new Set(language.types.filter(Boolean))];
  const read = proseReader(function* (prose, source, options) {
    const tree = yield* parse(language, grammar, source);
    try {
      const wanted = types.filter((type) => isWanted(type, grammar, options));
      yield* addSyntax(prose, yield* syntaxOf(source, tree.rootNode, wanted, grammar), grammar);
    } finally {
      tree.delete();
    }
  });
  const faults: Reader["renamingFaults"] = (renaming, source) => {
    const tree = runAtOnce(parse(language, grammar, source));
    try {
      return renamingFaults(renaming, source, tree.rootNode, grammar);
    } finally {
      tree.delete();
    }
  };
  return Object.assign(read, { renamingFaults: faults });
}

/** Each document has its own parser, which keeps its place during a pause. */
function* parse(language: Language, grammar: string, source: string): Steps<Tree> {
  const parser = new Parser().setLanguage(language);
  const joined = grammar === "python" ? source.replace(COMMENT_RUN, (run) => run.replace(/[\r\n]/g, " ")) : source;
  // The grammars do not take a lone carriage return for the end of a line.
  const text = joined.replace(/\r(?!\n)/g, "\n");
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

function isWanted(type: string, grammar: string, options?: ReadOptions): boolean {
  return (
    COMMENT_NODE.test(type) ||
    // A docstring is found from its statement, since asking a node for its parent searches from the root.
    (grammar === "python" && type === "expression_statement") ||
    (isRead("string", options) && (STRING_NODE.test(type) || type === "jsx_element")) ||
    (isRead("identifier", options) && grammar !== "css" && isDefinition(type))
  );
}

function* syntaxOf(source: string, root: Node, types: string[], grammar: string): Steps<Syntax> {
  const syntax = emptySyntax();
  const borrowed = new Set<number>();
  let foreignUntil = 0;
  for (const node of root.descendantsOfType(types)) {
    const { type } = node;
    if (type === "expression_statement") {
      if (node.childCount === 1 && node.firstChild?.type === "string") addComment(syntax, source, node);
    } else if (COMMENT_NODE.test(type)) addComment(syntax, source, node);
    else if (type === "jsx_element") syntax.strings.push(...jsxText(source, node));
    else if (bindsForeignInterface(node, source)) foreignUntil = Math.max(foreignUntil, node.endIndex);
    else if (type === "impl_item") for (const start of borrowedNames(node)) borrowed.add(start);
    else if (!STRING_NODE.test(type))
      for (const span of node.startIndex < foreignUntil ? [] : definedNames(node, source))
        syntax.identifiers.push(span);
    else if (node.startIndex !== syntax.comments.at(-1)?.start) syntax.strings.push(...stringAt(source, node, grammar));
    yield;
  }
  const error = firstError(root);
  const isLarge = error !== undefined && 2 * (error.endIndex - error.startIndex) > source.length;
  return {
    ...syntax,
    identifiers: syntax.identifiers.filter(({ start }) => !borrowed.has(start)),
    isGuessed: root.hasError,
    errorAt: isLarge || !ROUGH_GRAMMARS.includes(grammar) ? error?.startIndex : undefined,
  };
}

function firstError(root: Node): Node | undefined {
  let error: Node | undefined;
  let next = root.hasError ? root : undefined;
  for (; next; next = next.isError ? undefined : next.children.find(({ hasError }) => hasError)) error = next;
  return error;
}

function addComment({ comments }: Syntax, source: string, { startIndex: start, endIndex }: Node): void {
  const text = source.slice(start, endIndex).trimEnd();
  const marker = MARKER.exec(text)?.[0];
  if (marker?.startsWith("#"))
    for (const { 0: line, 1: signs, index } of text.matchAll(/(#+).*/g))
      comments.push({ start: start + index, end: start + index + line.trimEnd().length, marker: signs });
  else if (marker) {
    const closer = marker.startsWith("//") ? undefined : (CLOSER.exec(text.slice(marker.length))?.[0] ?? "");
    comments.push({ start, end: start + text.length, marker, closer });
  }
}

function stringAt(source: string, node: Node, grammar: string): Literal[] {
  const { startIndex: start, endIndex: end } = node;
  const text = source.slice(start, end);
  const isHeredoc = node.type.endsWith("_body");
  const [opener, quote = '"'] = isHeredoc ? [""] : (OPENING_QUOTE.exec(text) ?? []);
  // Most strings are keys and the like, which are told without a walk through their children.
  if (opener === undefined || !/\s|^\p{Lu}\p{Ll}/u.test(text.slice(opener.length))) return [];
  const closer = isHeredoc ? "" : (/(?:\)\w*"|["'`]{1,3}#*|\W)$/.exec(text.slice(-20))?.[0] ?? "");
  const closerLength = /^["'`]+$/.test(closer) ? quote.length : closer.length;
  return [
    {
      start: start + opener.length,
      end: end - closerLength,
      outer: { start, end },
      holes: holesIn(node.namedChildren),
      isRaw: /^\$?[@rR]|^[bf]r/.test(opener) || /raw_|verbatim/.test(node.type),
      // A shell often hands its strings to another shell.
      takesApostrophe: quote !== "'" && !isHeredoc && opener[0] !== "%" && grammar !== "bash",
    },
  ];
}

/** The text directly within an element. That of its children comes with their own nodes. */
function jsxText(source: string, { namedChildren }: Node): Literal[] {
  const [opening, closing] = [namedChildren[0], namedChildren[namedChildren.length - 1]];
  if (CODE_ELEMENT.test(source.slice(opening.startIndex, opening.endIndex))) return [];
  const holes = holesIn(namedChildren.slice(1, -1));
  return [{ start: opening.endIndex, end: closing.startIndex, holes, isShown: true, takesApostrophe: true }];
}

function holesIn(children: readonly Node[]): Literal["holes"] {
  return children
    .filter(({ type }) => !TEXT_NODE.test(type))
    .map((node) => ({ start: node.startIndex, end: node.endIndex }));
}
