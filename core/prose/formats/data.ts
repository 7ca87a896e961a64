// JSON, YAML and TOML: their comments, and the values that are prose.
import { visit as visitJson } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { isPair, isScalar, parseAllDocuments, visit as visitYaml } from "yaml";
import { type Span, SpanSet } from "../../span.ts";
import { TOML_DELIMITERS } from "../code/languages.ts";
import { scan } from "../code/scanner.ts";
import { addSyntax, emptySyntax } from "../code/syntax.ts";
import { linesIn } from "../lines.ts";
import { matchFrom } from "../lookahead.ts";
import { proseReader, type Reader } from "../prose.ts";

/** A table's header or a key, at the start of a line. */
const TOML_KEY = /^[ \t]*(?![ \t])(?:\[\[?([\w."' -]+)\]\]?[ \t]*(?:#|$)|([\w."' -]+)=)/gm;

export const readJson: Reader = proseReader(function* (prose, source) {
  const syntax = emptySyntax();
  visitJson(
    source,
    {
      onLiteralValue(value, start, length, _line, _column, path) {
        if (typeof value !== "string") return;
        const keys = path().filter((key) => typeof key === "string");
        syntax.strings.push({ start: start + 1, end: start + length - 1, keys, takesApostrophe: true });
      },
      onComment(start, length) {
        const marker = source.slice(start, start + 2);
        const closer = marker === "/*" && length >= 4 ? "*/" : undefined;
        syntax.comments.push({ start, end: start + length, marker, closer });
      },
      onError(_, start) {
        syntax.errorAt ??= start;
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  yield* addSyntax(prose, syntax);
});

export const readYaml: Reader = proseReader(function* (prose, source) {
  const syntax = emptySyntax();
  const scalars: Span[] = [];
  // The parser does not take a lone carriage return for the end of a line.
  const text = source.replace(/\r(?!\n)/g, "\n");
  for (const document of parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false })) {
    syntax.errorAt ??= document.errors[0]?.pos[0];
    visitYaml(document, {
      Scalar(role, { range, type, value }, path) {
        const [from, end] = range ?? [0, 0];
        const isBlock = type === "BLOCK_FOLDED" || type === "BLOCK_LITERAL";
        const start = isBlock ? (matchFrom(/$/gm, text, from)?.index ?? end) : from;
        scalars.push({ start, end });
        if (role === "key" || typeof value !== "string") return;
        const keys = path.flatMap((node) => (isPair(node) && isScalar(node.key) ? String(node.key.value) : []));
        const quote = Number(!isBlock && type !== "PLAIN");
        const takesApostrophe = type === "QUOTE_DOUBLE" || type === "PLAIN";
        syntax.strings.push({ start: start + quote, end: end - quote, keys, takesApostrophe });
      },
    });
    yield;
  }
  // The parser keeps the text of comments, but not their places.
  const inScalars = new SpanSet(scalars);
  for (const { 0: marker, index: start } of text.matchAll(/(?<!\S)#+/g))
    if (start >= (syntax.comments.at(-1)?.end ?? 0) && !inScalars.overlaps({ start, end: start + 1 }))
      syntax.comments.push({ start, end: matchFrom(/$/gm, text, start)?.index ?? text.length, marker });
  yield* addSyntax(prose, syntax);
});

/** The parser keeps no positions, so it only says whether the file is sound. */
export const readToml: Reader = proseReader(function* (prose, source) {
  const { comments, strings } = yield* scan(source, TOML_DELIMITERS);
  const syntax = { ...emptySyntax(), comments, errorAt: tomlErrorIn(source) };
  const inStrings = new SpanSet(strings);
  const names = [...source.matchAll(TOML_KEY)].filter(
    ({ index }) => !inStrings.contains({ start: index, end: index + 1 }),
  );
  let [table, key, next] = ["", "", 0];
  for (const { outer, ...literal } of strings) {
    for (; names[next]?.index < literal.start; next++) [table, key] = [names[next][1] ?? table, names[next][2] ?? ""];
    const isKey = key === "" || /^[ \t]*[=.]/.test(source.slice(outer?.end, literal.end + 20));
    const keys = `${table}.${key}`.split(".").map((name) => name.trim());
    if (!isKey) syntax.strings.push({ ...literal, keys, takesApostrophe: source[literal.end] === '"' });
  }
  yield* addSyntax(prose, syntax);
});

function tomlErrorIn(source: string): number | undefined {
  try {
    parseToml(source, { integersAsBigInt: "asNeeded" });
    return undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return linesIn(source)[error.line - 1]?.start ?? 0;
  }
}
