// The languages that have no grammar here. Their comments and strings are told by what opens and closes them.

/** `open`, `close` and `inner` are the sources of patterns without groups that capture. */
export interface Delimiters {
  /** Text of the kind `other` is passed over, so that nothing within it opens a comment. */
  readonly kind: "comment" | "string" | "other";
  readonly open: string;
  /** Unset if it ends with its line, and empty if `open` is all of it. */
  readonly close?: string;
  /** What does not close it, such as an escape. */
  readonly inner?: string;
  readonly nests?: boolean;
  readonly isOneLine?: boolean;
  readonly isRaw?: boolean;
}

export interface ScannedLanguage {
  /** The ids that editors give it, with spaces between them. */
  readonly ids: string;
  readonly fileName: RegExp;
  /** Where two open at one place, the first wins. */
  readonly delimiters: readonly Delimiters[];
  /** The source of a pattern for a name where it is defined. */
  readonly definition?: string;
}

const ESCAPE = String.raw`\\\([^()\r\n]{0,200}\)|\\[\s\S]|[$#]\{[^{}\r\n]{0,200}\}`;
const line = (open: string): Delimiters => ({ kind: "comment", open });
const block = (open: string, close: string, nests = false): Delimiters => ({ kind: "comment", open, close, nests });
const quoted = (open: string, close = open, isOneLine = false): Delimiters => ({
  kind: "string",
  open,
  close,
  inner: ESCAPE,
  isOneLine,
});
const other = (open: string, close = ""): Delimiters => ({ kind: "other", open, close });
const raw = (string: Delimiters, inner?: string): Delimiters => ({ ...string, inner, isRaw: true });
const after = (keywords: string): string =>
  String.raw`(?<=(?<!override )\b(?:${keywords.replaceAll(" ", "|")}) )[A-Za-z_]\w*`;

const SLASHES = line("//[/!]?");
const STARS = block(String.raw`/\*(?:\*(?!/))?`, String.raw`\*/`);
const NESTED_STARS = { ...STARS, nests: true };
const HASH = line("#+'?");
/** Where the sign has other uses too, as in `$#` or an address. */
const SPACED_HASH = line(String.raw`(?<!\S)#+`);
const DASHES = line("--+");
const TRIPLE = quoted('"""');
const TRIPLE_SINGLE = quoted("'''");
const DOUBLE = quoted('"', '"', true);
const LONG_DOUBLE = quoted('"');
const SINGLE = quoted("'", "'", true);
const CHARACTER = other(String.raw`'(?:[^\\'\r\n]|\\.)'`);
const HEREDOC = other(String.raw`<<[-~]?["']?[A-Z]+\b`, String.raw`^[ \t]*[A-Z]+$`);
const ML_COMMENT = block(String.raw`\(\*+(?!\))`, String.raw`\*\)`, true);
/** A parameter or a field, before its type. */
const TYPED = String.raw`(?<=\b(?:fun|func|def|fn|init)\b[^\r\n(){}]{0,80}\((?:[^()\r\n]{0,200}[ ,])?)[A-Za-z_]\w*(?=:)`;
const typed = (keywords: string): string => `${after(keywords)}|${TYPED}`;
const AS_IN_C = [SLASHES, STARS, DOUBLE, SINGLE];
const AS_IN_SCALA = [SLASHES, NESTED_STARS, raw(TRIPLE), DOUBLE, CHARACTER];

export const TOML_DELIMITERS = [HASH, TRIPLE, raw(TRIPLE_SINGLE), DOUBLE, raw(SINGLE)];
/** For code in a language of C's family whose grammar is not loaded. */
export const C_LIKE = language("", /$^/, [...AS_IN_C, quoted("`")]);
export const STYLE_SHEET = language("scss less", /\.(scss|less)$/i, [other(String.raw`url\([^)\r\n]*`), ...AS_IN_C]);

export const SCANNED_LANGUAGES: readonly ScannedLanguage[] = [
  language("kotlin kt", /\.kts?$/i, AS_IN_SCALA, typed("fun val var class interface object typealias")),
  language(
    "swift",
    /\.swift$/i,
    [SLASHES, NESTED_STARS, other('#"', '"#'), TRIPLE, DOUBLE],
    typed("func let var class struct enum protocol actor typealias"),
  ),
  language("scala", /\.(scala|sbt)$/i, AS_IN_SCALA, typed("def val var class trait object type")),
  language(
    "dart",
    /\.dart$/i,
    [SLASHES, NESTED_STARS, TRIPLE, TRIPLE_SINGLE, DOUBLE, SINGLE],
    `${after("class enum mixin void")}|${after("var final const")}(?= =)`,
  ),
  language(
    "groovy gradle",
    /\.(groovy|gradle)$|^Jenkinsfile$/i,
    [TRIPLE, TRIPLE_SINGLE, ...AS_IN_C],
    after("def class"),
  ),
  language(
    "objective-c objective-cpp objc objcpp",
    /\.mm?$/,
    [SLASHES, STARS, DOUBLE, CHARACTER],
    after("interface protocol"),
  ),
  language("zig", /\.zig$/i, [SLASHES, other(String.raw`\\\\.*`), DOUBLE, CHARACTER], typed("fn const var")),
  language("solidity", /\.sol$/i, AS_IN_C, after("function contract event struct")),
  language(
    "proto proto3 protobuf",
    /\.proto$/i,
    AS_IN_C,
    String.raw`${after("message enum service rpc")}|\b\w+(?= = \d)`,
  ),
  STYLE_SHEET,
  language(
    "lua",
    /\.lua$/i,
    [
      block(String.raw`--\[\[`, String.raw`\]\]`),
      block(String.raw`--\[=+\[`, String.raw`\]=+\]`),
      DASHES,
      other(String.raw`\[\[`, String.raw`\]\]`),
      other(String.raw`\[=+\[`, String.raw`\]=+\]`),
      DOUBLE,
      SINGLE,
    ],
    String.raw`${after("function local")}|(?<=\bfunction \w{1,40}[.:])\w+`,
  ),
  language("sql mysql plsql", /\.sql$/i, [
    DASHES,
    STARS,
    { ...quoted("'"), inner: String.raw`''|\\'\w` },
    other('"', '"'),
  ]),
  language(
    "haskell hs elm",
    /\.(hs|elm)$/i,
    [
      other(String.raw`\{-#`, String.raw`#-\}`),
      block(String.raw`\{-(?: ?\|)?`, String.raw`-\}`, true),
      line("--+(?![>|<!*+=])(?: [|^])?"),
      DOUBLE,
      CHARACTER,
    ],
    String.raw`${after("data newtype type")}|^\w+(?= ::? )`,
  ),
  language(
    "r",
    /\.r$/i,
    [HASH, LONG_DOUBLE, quoted("'"), other("`", "`")],
    String.raw`(?<![\w.$@])[A-Za-z][\w.]*(?= <- )`,
  ),
  language(
    "julia jl",
    /\.jl$/i,
    [block("#=", "=#", true), HASH, TRIPLE, LONG_DOUBLE, CHARACTER],
    after("function struct macro module const"),
  ),
  language(
    "perl",
    /\.p[lm]$/i,
    [block(String.raw`^=(?:pod|head\d)`, "^=cut"), SPACED_HASH, HEREDOC, DOUBLE, SINGLE],
    String.raw`${after("sub")}|(?<=\b(?:my|our) [$@%])\w+`,
  ),
  language(
    "elixir",
    /\.exs?$/i,
    [HASH, TRIPLE, LONG_DOUBLE, SINGLE, other(String.raw`\?[#"']`)],
    after("def defp defmacro defmodule"),
  ),
  language("erlang", /\.[eh]rl$/i, [
    line("%+"),
    LONG_DOUBLE,
    other(String.raw`\$\\?.`),
    other(String.raw`'[^'\r\n]*'`),
  ]),
  language(
    "clojure lisp scheme racket elisp emacs-lisp commonlisp",
    /\.(clj[sc]?|lisp|scm|rkt|el)$/i,
    [block(String.raw`#\|`, String.raw`\|#`, true), line(";+"), LONG_DOUBLE, other(String.raw`[\\?][";]`)],
    String.raw`(?<=\(def\w{0,8}-? \(?)[A-Za-z][\w-]*`,
  ),
  language("ocaml", /\.mli?$/i, [ML_COMMENT, LONG_DOUBLE, CHARACTER], after("let rec type module val")),
  language(
    "fsharp f#",
    /\.fs[ix]?$/i,
    [SLASHES, ML_COMMENT, raw(TRIPLE), LONG_DOUBLE, CHARACTER],
    after("let rec type module"),
  ),
  language(
    "powershell ps1 pwsh",
    /\.psm?1$/i,
    [block("<#", "#>"), SPACED_HASH, raw(LONG_DOUBLE, "`."), raw(quoted("'"), "''")],
    String.raw`(?<=\bfunction )[\w-]+`,
  ),
  language("vb", /\.vb$/i, [line("'+"), raw(DOUBLE, '""')], after("Sub Function Class Dim Property")),
  language("graphql", /\.(graphql|gql)$/i, [HASH, TRIPLE, DOUBLE], after("type enum input interface")),
  language("terraform hcl", /\.(tf|tfvars|hcl)$/i, [HASH, SLASHES, STARS, HEREDOC, DOUBLE]),
  language("nix", /\.nix$/i, [SPACED_HASH, STARS, other("''", "''"), LONG_DOUBLE]),
  language("cmake", /\.cmake$|^CMakeLists\.txt$/, [block(String.raw`#\[\[`, String.raw`\]\]`), HASH, LONG_DOUBLE]),
  language("makefile make", /\.mk$|^(GNU)?makefile$/i, [SPACED_HASH, DOUBLE, SINGLE]),
  language("dockerfile", /\.dockerfile$|^(Docker|Container)file$/i, [line(String.raw`#(?<=^[ \t]*#)#*`)]),
];

function language(
  ids: string,
  fileName: RegExp,
  delimiters: readonly Delimiters[],
  definition?: string,
): ScannedLanguage {
  return { ids, fileName, delimiters, definition };
}
