// The text of a request, in which the client may have told markup from prose.
import * as v from "valibot";
import type { Finding } from "../../core/finding.ts";
import { readPlainText } from "../../core/prose/formats/plain-text.ts";
import { ProseBuilder, type Reader, readProseInSteps, stepwiseReader } from "../../core/prose/prose.ts";
import { contains, countUpTo, type Span } from "../../core/span.ts";

const TEXT = v.object({ text: v.string() });
const MARKUP = v.object({ markup: v.string(), interpretAs: v.nullish(v.string(), "") });
const DATA = v.union([v.object({ annotation: v.array(v.union([TEXT, MARKUP])) }), TEXT]);

interface AnnotatedText {
  /** The text and the markup together, which is what offsets count. */
  readonly source: string;
  readonly read: Reader;
  /** Drops what is found in markup, and a finding's suggestions if one would change it. */
  sparingMarkup(finding: Finding): Finding[];
}

export function annotatedText(text: string | undefined, data: string | undefined): AnnotatedText {
  if ((text === undefined) === (data === undefined)) throw new Error('give either "text" or "data"');
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), DATA), data ?? JSON.stringify({ text }));
  if (!success) throw new Error('"data" must be JSON with "text", or with an "annotation" of "text" and "markup"');
  const [starts, plainStarts]: number[][] = [[], []];
  let [source, plain] = ["", ""];
  const parts = ("annotation" in output ? output.annotation : [output]).map((part) => {
    const start = source.length;
    starts.push(start);
    plainStarts.push(plain.length);
    source += "text" in part ? part.text : part.markup;
    plain += "text" in part ? part.text : part.interpretAs;
    return { start, end: source.length, markup: "text" in part ? undefined : part.markup };
  });
  function locate(offset: number): Span {
    const index = countUpTo(plainStarts, offset) - 1;
    const start = starts[index] + offset - plainStarts[index];
    return parts[index].markup === undefined ? { start, end: start + 1 } : parts[index];
  }
  return {
    source,
    read: stepwiseReader(function* (_, options) {
      const prose = new ProseBuilder(source);
      prose.embed(yield* readProseInSteps(readPlainText, plain, options), locate);
      return prose;
    }),
    sparingMarkup(finding) {
      const touched = parts.slice(countUpTo(starts, finding.start) - 1, countUpTo(starts, finding.end - 1));
      if (touched.some((part) => part.markup !== undefined && contains(part, finding))) return [];
      const isSafe = finding.suggestions.every((one) => touched.every(({ markup = "" }) => one.includes(markup)));
      return [isSafe ? finding : { ...finding, suggestions: [] }];
    },
  };
}
