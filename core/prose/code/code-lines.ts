// Lines of a comment that are not addressed to a reader.

const PRAGMA =
  /^\s*(?:!\/|-\*-|<reference |[#@] ?(?:source(?:Mapping)?URL|__PURE__|ts-|flow|jsx|generated)|\+build |#?(?:end)?region\b|SPDX-|Copyright (?:\(c\)|©|\d)|(?:eslint|globals?|jshint|jslint|istanbul|[cv]8|shellcheck|ReSharper|noinspection|clang-format|IWYU|NOLINT\w*|noqa|nosec|nolint|NOSONAR|webpack[A-Z]\w+)(?:[:(-]|\s*$| (?!(?:\w+ ){3}))|[\w-]+-(?:ignore|disable|enable|suppress|fmt)\b|[a-z][\w-]*: ?(?:ignore|disable|enable|off|on|no|skip|set|true|false|words?)\b|(?:go|lint|rubocop|pylint|mypy|pyright|ruff|type|typed|coding|encoding|vim?|fmt|isort|pragma|cspell|spell-checker|codespell|nlmspell):)/;
/** What a test expects a program or a compiler to print: Rust's `//~`, the checks of LLVM, Clang and Go, and `# =>`. */
const EXPECTED_OUTPUT =
  /^(?:~|@ ?[a-z-]+:|\[[\w,]+\]~)|^\s*(?:=>|(?:CHECK|RUN)[\w-]*:|expected-(?:error|warning|note|remark)|\{ dg-|(?:want|ERROR) ["`])/;
const CODE_SIGNS =
  /[;{}]\s*$|^\s*[})\]]|\s(?:[-+*/|&:=!]?=|===|=>|&&|\|\|)\s|^\s*[\w.:$>-]+!?\(.*[,()]\s*$|^\s*(?:import [\w.]+(?: as \w+|, .*)?|from [\w.]+ import .+|#\s*(?:include|define|if|ifdef|endif)\b.*|(?:def|class|fn|func|function) \w+[(:<].*|(?:if|elif|for|while|with) .*[.([_].*:|\w+=\S.*|"[^"]*"[:,].*|require ['"].*)\s*$/;
const STRING = /"[^"]*"|(?<!\w)'[^']*'/g;
const KEYWORDS =
  /\b(?:public|private|protected|static|final|const|void|int|unsigned|struct|async|await|export|let|var|mut|pub|new|return)\b/g;
const RUN_OF_WORDS = /(?<![\w.$])(?:[\p{L}']+,? +){3}\p{L}{2}/u;

export function isPragma(line: string): boolean {
  return PRAGMA.test(line) || EXPECTED_OUTPUT.test(line);
}

/** Whether a line is code that was commented out: it has the signs of code, and no four plain words in a row. */
export function isCode(line: string): boolean {
  const bare = line.slice(0, 300).replace(/`[^`]*`|\{@[^}]*\}/g, "code");
  return (
    /^\s*(?:>>>|\$) /.test(bare) ||
    (CODE_SIGNS.test(bare) && !RUN_OF_WORDS.test(bare.replace(STRING, '""').replace(KEYWORDS, "_")))
  );
}
