// Which strings are written for people, and which are keys, paths, queries, patterns or test data.
import type { Span } from "../../span.ts";

/** The span is that of the content. */
export interface Literal extends Span {
  /** In code, the span with its quotes. The text around that tells what the string is for. */
  readonly outer?: Span;
  /** In data, the keys that lead to it. */
  readonly keys?: readonly string[];
  /** The code that is interpolated, in order. */
  readonly holes?: readonly Span[];
  /** Whether it is text for people whatever it looks like. */
  readonly isShown?: boolean;
  /** Whether a backslash is only a backslash in it. */
  readonly isRaw?: boolean;
  /** Whether a plain apostrophe is known to be no more than that in it. */
  readonly takesApostrophe?: boolean;
}

/** How much of the code on either side of a string is looked at. */
const NEARBY = 80;
/** Keys, variables and functions whose strings are for a machine, or are people's names. */
const FOR_MACHINES =
  /^(?:class(?:_?names?|es)?|style|font(?:[-_]?family)?|sql|query|regexp?|patterns?|selector|cmd|commands?|args|run|shell|exec|entrypoint|if|when|path|key|keywords|tags|enum|author|copyright|rel)$|[-_](?:sql|regexp?|pattern|script)$|^script$/;
/** All that stands below these keys is of their kind. */
const GROUP = /^(?:scripts|examples?|authors|maintainers?|contributors)$/;
/** The calls that take a pattern, a query or a module, or that compare. */
const TECHNICAL_CALL =
  /(?:\bre\.\w+|Reg[Ee]xp?(?:::new|\.\w+)?|regexp\.\w+|Pattern\.compile|preg_\w+|\b(?:require|import|include|exec\w*|spawn\w*|system|popen|query\w*|prepare|match\w*|search|replace\w*|split|test|startswith|endswith|includes|contains|equals|index(?:Of)?|str\w*cmp|strstr|getenv|getattr|hasattr|get|has|classNames|clsx|cn))\s*\(\s*$|\b(?:sql|css|gql|graphql|from|import|case|grep(?: -\w+)*)\s*$|[=!]=\s*$|[\w\])]\[$/i;
const NAMED = /([\w-]+)["']?\s*(?::|=>?|:=)\s*\{?\s*$/;
/** What follows a key, or a string that is compared. */
const KEY_END = /^(?:["']?:|\s*(?:=>|[=!]=|in\s))/;
const TEST_CODE =
  /^[ \t]*(?:(?:describe|it|test|context|RSpec\.describe)(?:\.\w+)?[ (]["'`]|(?:async )?def test_|func Test|#\[(?:cfg\()?test|@Test\b|\[(?:Fact|Theory|Test\w*)\]|TEST(?:_\w+)?\(|(?:public )?function test[A-Z]|(?:import|from|using|use|require|#include)\b.{0,200}\b(?:pytest|unittest|vitest|node:test|junit|Xunit|PHPUnit|XCTest|minitest|gtest)\b|(?:import )?"testing"$)/m;
const TEST_TITLE = /\b(?:describe|it|test|context)(?:\.\w+)?[ (]\s*$/;
const ASSERTION = /(?:\bassert(?:Equals?|In|That|_eq!|\.\w*[eE]qual)|(?<![\w.])expect|\.to[A-Z]\w+)\([^\r\n]*$/;
const FOR_PEOPLE =
  /(?:^|[^a-z])(?:title|description|summary|label|message|help|text|placeholder|tooltip|caption|cap|alt|hint|heading|subtitle)$/;

const QUERY =
  /^\s*\(?(?:(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|WITH|FROM|WHERE|AND|PRAGMA|(?:LEFT |INNER )?JOIN|(?:ORDER|GROUP) BY)\s|select\s(?!(?:an?|the|one|your|which)\s)[\s\S]*\sfrom\s|insert into\s|update \S+ set\s|delete from\s|(?:create|alter|drop) (?:table|index|view) \S+ ?(?:\(|add|on|as|;|$))/;
const PATTERN = /\\[dswDSW]|\(\?[:=!<P]|\.[*+]|\[\^|\[\w-\w|^\^|\w\$$|\(\w+\|\w/;
const CODE =
  /=>|[=!]==?\s|&&|\|\||\)\s*\{|[;{]\s*[\r\n}]|\w\(.{0,200}\);|^\s*(?:#!|(?:import|from|const|let|var|def|function|class|return) .*[=(;{.]\w)/;
const COMMAND =
  /^\s*(?:\$ |(?:sudo|git|npm|npx|yarn|pip3?|cargo|docker|kubectl|apt(?:-get)?|curl|rm|cd|ls|cp|mv|mkdir|chmod|python3?|node|bash|sh) )/;
const PLAIN_WORD = /^[("'‘“[¿¡&_]*\p{L}(?:[&_](?=\p{Ll}))?[\p{Ll}\p{M}'’]*(?:-\p{L}+)?[.,:;!?)"'’”\]}…]*$/u;
/** One word is prose if it has a capital, or a space that joins it to other text. */
const LONE_WORD =
  /^\0*[&_]?\p{Lu}\p{Ll}{4,}(?:\.{3}|[.:!?…])?\0*$|(?:^|\0)[.,:]? \p{L}\p{Ll}{4,}[.,:!?]?(?: |$)|^\p{L}\p{Ll}{4,}[.,:]? /u;
const SHOUTED = /^(?:\p{Lu}+[.,:!?]?(?: |$)){3,}$/u;
const SENTENCE = /^\p{Lu}\p{Ll}*(?: \S+){2,}[.!?]$/u;
/** At least this share of what stands between spaces must be plain words. */
const PLAIN_SHARE = 0.6;
/** So many words in lower case, with no punctuation and none of these, are a list of keywords or of classes. */
const LONGEST_PHRASE = 7;
const SIGN_OF_PROSE = /[.,:!?]|\b(?:the|an?|to|of|is|are|be|for|not|in|with|and|or|this|that)\b|\p{Lu}/u;

/** Where a file's tests begin, or its length. Their strings are data, and often wrong on purpose. */
export function testCodeFrom(source: string): number {
  const at = source.search(TEST_CODE);
  // Rust keeps tests below the code. Elsewhere they have a file of their own.
  return at < 0 ? source.length : /^\s*#\[/.test(source.slice(at, at + NEARBY)) ? at : 0;
}

/** Whether the place of a string shows that it is not prose. */
export function isData(source: string, { start, end, outer, keys }: Literal, testsFrom: number): boolean {
  if (keys?.some((key) => GROUP.test(key))) return !isForPeople({ keys });
  // In a file of translations, any word may be the key of a message.
  if (keys) return FOR_MACHINES.test(spaced(keys.at(-1) ?? "")) && !SENTENCE.test(source.slice(start, end));
  if (!outer) return false;
  const before = source.slice(Math.max(0, outer.start - NEARBY), outer.start);
  if (outer.start >= testsFrom) return !TEST_TITLE.test(before);
  return (
    TECHNICAL_CALL.test(before) ||
    ASSERTION.test(before) ||
    FOR_MACHINES.test(spaced(NAMED.exec(before)?.[1] ?? "")) ||
    (KEY_END.test(source.slice(outer.end, outer.end + NEARBY)) && !/\?\s*$/.test(before))
  );
}

export function isForPeople({ keys }: Pick<Literal, "keys">): boolean {
  return FOR_PEOPLE.test(spaced(keys?.at(-1) ?? ""));
}

/** `text` has a null character in place of each placeholder. */
export function readsAsProse(text: string, isShown: boolean): boolean {
  const chunks = text.split(/\s+/).filter((chunk) => /\p{L}/u.test(chunk));
  const plain = chunks.filter((chunk) => PLAIN_WORD.test(chunk.replaceAll("\0", ""))).length;
  if (QUERY.test(text) || PATTERN.test(text) || COMMAND.test(text)) return false;
  if ((isShown && plain > 0) || SHOUTED.test(text)) return true;
  if (chunks.length === 1) return LONE_WORD.test(text);
  return (
    plain >= 2 &&
    plain >= PLAIN_SHARE * chunks.length &&
    !CODE.test(text) &&
    (plain <= LONGEST_PHRASE || SIGN_OF_PROSE.test(text))
  );
}

/** In lower case, with an underscore where a capital parted two words. */
function spaced(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
}
