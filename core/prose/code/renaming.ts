// Whether a name can be replaced throughout a file by someone who knows only its grammar.
import type { Node } from "web-tree-sitter";
import { quote } from "../../finding.ts";
import { type Span, spansOf } from "../../span.ts";
import { linesIn } from "../lines.ts";
import { definedNames, isDefinition } from "./definitions.ts";

export interface Renaming {
  readonly name: string;
  readonly newName: string;
}

/** Keywords that have no token of their own, each with the grammars that they hold for. */
const RESERVED: readonly [grammar: RegExp, words: RegExp][] = [
  [/^(?!bash|php)/, /^(?:true|false|null|nil|self|this|super|True|False|None|Self)$/],
  [/script|tsx/, /^(?:undefined|arguments|eval|enum|implements|interface|package|private|protected|public)$/],
  [/rust/, /^(?:abstract|become|box|crate|do|final|macro|mut|override|priv|typeof|unsized|virtual)$/],
  [
    /^(?:c|java$)/,
    /^(?:auto|bool|boolean|byte|char|const|decimal|double|export|float|goto|u?int|u?long|object|short|string|typeid|void)$/,
  ],
];
const PLAIN_NAME = /^(?:identifier|type_identifier|variable_name)$/;
const MEMBER_ACCESS = /^(?:[?&]?\.|::|\??->)$/;
/** A name that opens one of these is a key, or the name of another's parameter. */
const KEYED = /^(?:keyword_(?:argument|parameter|pattern)|element_value_pair|shorthand_field_initializer)$/;
/** By a name's parent and the sign after it: a key, a label that is printed, or a variable of the environment. */
const KEY_BEFORE =
  /^\w*(?:argument|element|token_tree|subpattern)\w* :$|^(?:token_tree [=}]|interpolation =|expansion :?[-=?])$/;
const ANNOTATIONS = ["annotation", "marker_annotation", "attribute_list"];
/** These show a name to other code, or take it from there, unless a function's body lies between. */
const SHARING =
  /import|export|^use_|^using_|package|decorat|^annotation|attribute_(?:item|list|argument)|class|struct_|interface|enum|record|^(?:impl|trait)_item|^initializer_expression|anonymous_object|^preproc|^mod_item|^global_declaration/;
const SHARING_WORD = /^(?:pub|export|extern|declare|typeset|public|protected|private|readonly)\b/;
const FUNCTION = /function(?!_declarator|_call)|method(?!_invocation)|lambda|constructor|closure|func_literal/;
/** By grammar, the code that reads the variables around it by their names, or that makes text of the one called NAME. */
const REFLECTION: readonly [grammar: RegExp, code: RegExp][] = [
  [/python/, /\b(?:locals|globals|vars|dir)\s*\(\s*\)|(?<![\w.])(?:eval|exec)\s*\(|\.f_(?:locals|globals)\b/],
  [/python/, /\bsys\.modules\b|NAME\.__(?:qual)?name__/],
  [/script|tsx/, /(?<![\w.])(?:eval|with)\s*\(|\b(?:globalThis|window)\[/],
  [/c-sharp/, /\bnameof\s*\((?=[^)]*NAME)/],
  [/rust/, /\b(?:stringify|dbg)!\s*[([{](?=[^;]*NAME)/],
  // Any macro may quote its argument, or paste it to another name.
  [/cpp/, /\b[A-Z][A-Z\d_]+\s*\((?=(?:[^;()]|\([^;()]*\))*(?:\([^;()]*)?NAME)/],
  [/ruby/, /\b(?:binding|local_variables|(?:\w+_)?eval)\b/],
  [/php/, /\b(?:get_defined_vars|compact|extract|eval)\s*\(|\$[${]|\$GLOBALS\b/],
  [/bash/, /(?:^#!\S+|^#!.*sh|\bset)(?: +(?:[-+]\w*o +\w+|[-+]\w+))*? +-[a-zA-Z]*a|\ballexport\b/],
  [/bash/, /\$\{!(?!\w+\[[@*]\])|\b(?:eval|compgen)\b|\b(?:declare|typeset|local) +-\w*[np]|\bexport +"?\$/],
];
/** In other languages, what a file defines at its top is seen by all. */
const FILE_IS_SCOPE = ["python", "javascript", "typescript", "tsx", "rust", "bash"];

export function usesOf(name: string, source: string): Span[] {
  // In a string or a notebook's JSON, a line may end in the two characters of its escape.
  const whole = new RegExp(String.raw`(?<=^|[^\p{L}\d_]|\\[nrt])${name}(?![\p{L}\d_])`, "gu");
  return source.includes(name) ? spansOf(whole, source) : [];
}

/** What a comment says does not count. */
export function renamingFaults(
  { name, newName }: Renaming,
  source: string,
  root: Node,
  grammar: string,
): [string?, string?] {
  const nodesAt = (spans: readonly Span[]): Node[] =>
    spans
      .map(({ start, end }) => root.descendantForIndex(start, end) as Node)
      .map((node) => (node.parent?.type === "variable_name" ? node.parent : node))
      .filter((node) => !isComment(node) && !isComment(node.parent));
  const lineOf = ({ startIndex }: Node): string => `line ${linesIn(source, { start: 0, end: startIndex }).length}`;
  const isReserved = RESERVED.some(([grammars, words]) => grammars.test(grammar) && words.test(newName));
  if (isReserved || root.tree.language.idForNodeType(newName, false)) return [`${quote(newName)} is a keyword`];
  if (nodesAt(usesOf(newName, source)).length > 0) return [`this file has ${quote(newName)} already`];
  if (root.hasError) return [undefined, "the file does not parse"];
  const uses = nodesAt(usesOf(name, source));
  const scopes = new Set(uses.filter((use) => isDefinedBy(use, source)).map((use) => scopeOf(use).at(-1)?.id));
  for (const use of uses) {
    const fault = !isPlain(use)
      ? "as a key, a member or in a string"
      : isShared(scopeOf(use), grammar) || (grammar === "bash" && /[A-Z]/.test(name + newName))
        ? "where other code may depend on it"
        : !upFrom(use).some(({ id }) => scopes.has(id)) && "where this file does not define it";
    if (fault) return [undefined, `${lineOf(use)} has it ${fault}`];
  }
  // A shell's options hold beyond the function that sets them, and its functions see each other's variables.
  const reader = REFLECTION.filter(([grammars]) => grammars.test(grammar))
    .flatMap(([, code]) => nodesAt(spansOf(new RegExp(code.source.replace("NAME", name), "g"), source)))
    .find((node) => grammar === "bash" || upFrom(node).some(({ id }) => scopes.has(id)));
  return reader ? [undefined, `${lineOf(reader)} may read it by its name`] : [];
}

/** A script's first line gives options, and is none. */
function isComment(node: Node | null): boolean {
  return Boolean(node?.type.includes("comment") && !node.text.startsWith("#!"));
}

function isPlain(node: Node): boolean {
  let previous = node.previousSibling;
  while (previous?.isExtra) previous = previous.previousSibling;
  const [before, parent] = [previous?.type ?? "", node.parent as Node];
  // Go wraps the key of a literal.
  const next = (parent.type === "literal_element" ? parent : node).nextSibling?.type;
  const isKey = KEYED.test(parent.type) ? before === "" : KEY_BEFORE.test(`${parent.type} ${next}`);
  const isMember = MEMBER_ACCESS.test(before) && !/binary|lambda|function/.test(parent.type);
  // Java's methods have names of their own, and a shell hands an assignment before a command to that program.
  const isOthers =
    parent.type === "method_invocation" ? next === "argument_list" : next === "=" && parent.parent?.type === "command";
  return PLAIN_NAME.test(node.type) && !isKey && !isMember && !isOthers;
}

function isDefinedBy(use: Node, source: string): boolean {
  return upFrom(use).some(
    (one) => isDefinition(one.type) && definedNames(one, source).some(({ end }) => end === use.endIndex),
  );
}

function upFrom(node: Node | null): Node[] {
  return node ? [node, ...upFrom(node.parent)] : [];
}

/** The nodes from a name up to the function that it is local to, or else to the root. A function's own name is not. */
function scopeOf(use: Node): Node[] {
  const all = upFrom(use);
  const isLocal = (one: Node, index: number): boolean =>
    FUNCTION.test(one.type) &&
    all.slice(0, index).some(({ id, type }) => id === one.childForFieldName("body")?.id || type.includes("parameter"));
  return all.slice(0, all.findIndex(isLocal) + 1 || undefined);
}

function isShared(scope: readonly Node[], grammar: string): boolean {
  const [top, inner] = [scope[scope.length - 1], scope.slice(1, -1)];
  const isParameter = inner.some(({ type }) => type.includes("parameter"));
  // A decorator or an annotation may take the names of parameters for those of options or fields.
  const isDecorated = top.parent?.type === "decorated_definition";
  if (top.parent && isParameter && (isDecorated || top.descendantsOfType(ANNOTATIONS)[0])) return true;
  if (inner.some(({ previousSibling }) => previousSibling?.type === "attribute_item")) return true;
  const isStatic = grammar === "cpp" && /^static\b/.test(inner.at(-1)?.text ?? "");
  if (!top.parent && !FILE_IS_SCOPE.includes(grammar) && !isStatic) return true;
  return inner.some(({ type, firstChild }) => SHARING.test(type) || SHARING_WORD.test(firstChild?.text ?? ""));
}
