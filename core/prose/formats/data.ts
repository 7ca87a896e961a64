// JSON, YAML and TOML: their comments, and the values that are prose.
import { visit as visitJson } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { isPair, isScalar, parseAllDocuments, visit as visitYaml } from "yaml";
import { type Span, SpanSet } from "../../span.ts";
import { TOML_DELIMITERS } from "../code/languages.ts";
import { scan } from "../code/scanner.ts";
import { emptySyntax, readSyntax } from "../code/syntax.ts";
import { linesIn } from "../lines.ts";
import { matchFrom } from "../lookahead.ts";
import { type Reader, stepwiseReader } from "../prose.ts";

/** A table's header or a key, at the start of a line. */
const TOML_KEY = /^[ \t]*(?![ \t])(?:\[\[?([\w."' -]+)\]\]?[ \t]*(?:#|$)|([\w."' -]+)=)/gm;

export const readJson: Reader = stepwiseReader(function* (source) {
  const syntax = emptySyntax();
  let errorAt: number | undefined;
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
        syntax.comments.push({
          start,
          end: start + length,
          marker,
          closer: marker === "/*" && length >= 4 ? "*/" : undefined,
        });
      },
      onError(_, start) {
        errorAt ??= start;
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return yield* readSyntax(source, { ...syntax, errorAt, isParsed: errorAt === undefined });
});

export const readYaml: Reader = stepwiseReader(function* (source) {
  const syntax = emptySyntax();
  const scalars: Span[] = [];
  let errorAt: number | undefined;
  // The parser does not take a lone carriage return for the end of a line.
  const text = source.replace(/\r(?!\n)/g, "\n");
  for (const document of parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false })) {
    errorAt ??= document.errors[0]?.pos[0];
    visitYaml(document, {
      Scalar(role, { range, type, value }, path) {
        const [from, end] = range ?? [0, 0];
        const isBlock = type === "BLOCK_FOLDED" || type === "BLOCK_LITERAL";
        const start = isBlock ? (matchFrom(/$/gm, text, from)?.index ?? end) : from;
        scalars.push({ start, end });
        if (role === "key" || typeof value !== "string") return;
        const keys = path.flatMap((node) => (isPair(node) && isScalar(node.key) ? String(node.key.value) : []));
        const quote = Number(!isBlock && type !== "PLAIN");
        syntax.strings.push({
          start: start + quote,
          end: end - quote,
          keys,
          takesApostrophe: type === "QUOTE_DOUBLE" || type === "PLAIN",
        });
      },
    });
    yield;
  }
  // The parser keeps the text of comments, but not their places.
  const inScalars = new SpanSet(scalars);
  for (const { 0: marker, index: start } of text.matchAll(/(?<!\S)#+/g))
    if (start >= (syntax.comments.at(-1)?.end ?? 0) && !inScalars.overlaps({ start, end: start + 1 }))
      syntax.comments.push({ start, end: matchFrom(/$/gm, text, start)?.index ?? text.length, marker });
  return yield* readSyntax(source, { ...syntax, errorAt, isParsed: errorAt === undefined });
});

/** The parser keeps no positions, so it only says whether the file is sound. */
export const readToml: Reader = stepwiseReader(function* (source) {
  const { comments, strings } = yield* scan(source, TOML_DELIMITERS);
  const errorAt = tomlErrorIn(source);
  const syntax = { ...emptySyntax(), comments, errorAt, isParsed: errorAt === undefined };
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
  return yield* readSyntax(source, syntax);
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
