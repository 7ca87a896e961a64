// XML of the kinds in xml-vocabularies.ts. The parts of an archive come as one text, a root after another.
import { Parser } from "htmlparser2";
import { increase } from "../../helpers/counts.ts";
import { cached } from "../../helpers/memo.ts";
import { ENGLISH, languageOf, namedLocale } from "../../lexicon/locales.ts";
import type { Span } from "../../span.ts";
import { readsAsProse } from "../code/string-roles.ts";
import { readString } from "../code/strings.ts";
import { HEAD_LENGTH } from "../generated.ts";
import { ENTITY, inlineReader } from "../inline.ts";
import { blanked } from "../lines.ts";
import { ProseBuilder, type Reader, stepwiseReader } from "../prose.ts";
import { ANY_XML, PROLOG, type Vocabulary, vocabularyOf } from "./xml-vocabularies.ts";

/** An open element. It starts with the traits of its parent. */
interface Element {
  readonly name: string;
  readonly start: number;
  /** Those of the paragraph that it is, or is part of. */
  readonly runs: Run[];
  mode: "prose" | "code" | "skipped";
  readonly isRead: boolean;
  isHeading?: boolean;
  language?: string;
}

interface Run extends Span {
  readonly kind: "prose" | "code" | "space" | "hyphen";
  readonly language?: string;
}

/** A word processor's styles, by their names and those of the styles that they are based on. */
const STYLE = {
  code: /source.?(?:20.)?(?:code|text)|verbatim|preformatted|\bcode|code\b|teletype/i,
  heading: /\b(?:heading|title)/i,
};
const OPTED_OUT = /\s(?:translat(?:e|able)=["'](?:false|no)|mimetype=|type=["']System\.|name=["']&gt;&gt;)/;
const CHUNK_LENGTH = 20_000;
/** An entity of the document's own stands for text that we do not know. */
const readText = inlineReader([ENTITY, [/&[\w.:-]+;/, "context"]]);

export const readXml: Reader = stepwiseReader(function* (source) {
  const prose = new ProseBuilder(source);
  const open: Element[] = [];
  const references = new Map<string, number>();
  const styles = new Map<string, { names: string; language?: string }>();
  let [vocabulary, style, isInField] = [ANY_XML, { names: "" } as { names: string; language?: string }, false];

  function applyStyle(element: Element, name: string): void {
    const { names, language = element.language } = styles.get(name) ?? { names: name };
    if (STYLE.code.test(names) && element.mode === "prose") element.mode = "code";
    Object.assign(element, { language, isHeading: element.isHeading || STYLE.heading.test(names) });
  }

  /** Word and OpenDocument say in styles and properties what other vocabularies say by an element's name. */
  function noteProperties(element: Element, values: Record<string, string>): void {
    const { name } = element;
    const owner = open.at(-2);
    if (name === "style") style = cached(styles, values.styleId ?? values.name, () => ({ names: values.name ?? "" }));
    if (name === "style" || open.some((one) => one.name === "style")) {
      const base = styles.get(values["parent-style-name"] ?? (name === "basedOn" ? values.val : ""));
      style.names += ` ${base?.names ?? values["parent-style-name"] ?? ""} ${name === "name" ? values.val : ""}`;
      style.language = (name === "lang" ? values.val : values.language) ?? style.language ?? base?.language;
    } else if (values["style-name"]) applyStyle(element, values["style-name"]);
    else if (owner && /^[pr]Style$/.test(name)) applyStyle(owner, values.val);
    else if (owner?.name === "r" && name === "lang") owner.language = values.val;
    else if (name === "fldChar") isInField = values.fldCharType === "separate";
  }

  // After a processing instruction, the parser takes what follows to start at its ">".
  const span = (): Span => ({
    start: parser.startIndex + Number(text.startsWith("?>", parser.startIndex - 1)),
    end: parser.endIndex + 1,
  });
  const parser = new Parser(
    {
      onopentag(qualified, attributes) {
        const { start, end } = span();
        if (open.length === 0) vocabulary = vocabularyOf(source.slice(start, start + HEAD_LENGTH)) ?? ANY_XML;
        const values = Object.fromEntries(Object.entries(attributes).map(([key, value]) => [localName(key), value]));
        const [name, parent] = [localName(qualified), open.at(-1)];
        const isSkipped =
          parent?.mode === "skipped" || vocabulary.skipped.test(name) || OPTED_OUT.test(source.slice(start, end));
        const isInline =
          parent &&
          [vocabulary.inline, vocabulary.code, vocabulary.skipped, vocabulary.space].some((kind) => kind?.test(name));
        const element: Element = {
          name,
          start,
          runs: isInline ? parent.runs : [],
          mode: isSkipped ? "skipped" : vocabulary.code.test(name) ? "code" : (parent?.mode ?? "prose"),
          isRead: Boolean(parent?.isRead || (vocabulary.only?.test(name) ?? true)),
          isHeading: vocabulary.heading?.test(name) && name !== "lang",
          language: (parent && (values.lang ?? values["source-language"])) ?? parent?.language,
        };
        if (!parent) prose.markLanguage(values.lang ?? values.srcLang, start);
        if (/^(?:foot|end)noteReference$/.test(name)) references.set(name + values.id, start);
        if (/^(?:(?:foot|end)note|hdr|ftr)$/.test(name) && vocabulary.only)
          prose.asides.push({ start, referredAt: references.get(`${name}Reference${values.id}`) ?? 0 });
        if (!isSkipped) noteProperties(element, values);
        if (!isSkipped && (vocabulary.space?.test(name) || !isInline)) parent?.runs.push({ start, end, kind: "space" });
        if (!isSkipped && name === "noBreakHyphen") element.runs.push({ start, end, kind: "hyphen" });
        open.push(element);
      },
      ontext() {
        const { runs, mode, isRead, language } = open.at(-1) ?? {};
        const [last, run] = [
          runs?.at(-1),
          { ...span(), language, kind: mode === "code" || isInField ? "code" : "prose" } as const,
        ];
        if (source.startsWith("<![CDATA[", run.start)) Object.assign(run, { start: run.start + 9, end: run.end - 3 });
        // Text arrives in pieces where a chunk ends within it.
        if (isRead && mode !== "skipped")
          runs?.push(
            last?.end === run.start && last.kind === run.kind ? { ...run, start: (runs.pop() as Run).start } : run,
          );
      },
      onclosetag(_, isImplied) {
        const [element, { end }] = [open.pop(), span()];
        // A text that ends within a tag closes it without having opened it.
        if (!element) return prose.reportUnread(span().start);
        const { name, start, runs, mode } = element;
        const isEmpty = isImplied && source[end - 2] === "/" && span().start === start;
        if (isImplied && !isEmpty) prose.reportUnread(start);
        // An empty element within a sentence, such as a reference, stands for some words.
        if (
          isEmpty &&
          element.isRead &&
          mode !== "skipped" &&
          !vocabulary.space?.test(name) &&
          (vocabulary.code.test(name) || /\s(?:href|\w*ref|linkend)=/.test(source.slice(start, end)))
        )
          runs.push({ start, end, kind: "code" });
        if (vocabulary.quoted?.test(name)) prose.protect(start, end);
        if (runs === open.at(-1)?.runs || mode !== "prose") return;
        if (element.isHeading) prose.addHeading(start, end);
        addParagraph(prose, runs, vocabulary);
      },
      oncomment: () => void prose.comments.push(span()),
    },
    { xmlMode: true, decodeEntities: false },
  );
  // The parser would end a document type at the first ">" within it.
  const text = source.replace(PROLOG, (prolog) => prolog.replace(/<!DOCTYPE[\s\S]*\]\s*>/, blanked));
  for (let at = 0; at < text.length; at += CHUNK_LENGTH, yield) parser.write(text.slice(at, at + CHUNK_LENGTH));
  parser.end();
  return prose.sorted();
});

/** The runs in its main language are the paragraph. Each stretch in another is context in it, and a paragraph of its own. */
function addParagraph(prose: ProseBuilder, runs: readonly Run[], vocabulary: Vocabulary): void {
  const textOf = ({ start, end }: Span): string => prose.visible.slice(start, end);
  const words = runs.filter((run) => run.kind === "prose" && /\p{L}/u.test(textOf(run)));
  if (words.length === 0 || (vocabulary === ANY_XML && !readsAsProse(words.map(textOf).join(" "), false))) return;
  const languageIn = ({ language }: Run): string => languageOf(namedLocale(language ?? "") ?? "");
  const lengths = new Map<string, number>();
  for (const run of words) increase(lengths, languageIn(run), run.end - run.start);
  const main = words.reduce((a, b) => ((lengths.get(languageIn(b)) ?? 0) > (lengths.get(languageIn(a)) ?? 0) ? b : a));
  const isForeign = (run: Run): boolean =>
    run.kind === "prose" && ![languageIn(main) || ENGLISH, ""].includes(languageIn(run));
  prose.where = vocabulary.holdsStrings ? "string" : "prose";
  prose.markLanguage(main.language, runs[0].start, runs[runs.length - 1].end);
  const phrases: Run[][] = [];
  for (const [index, run] of runs.entries()) {
    const { start, end, kind } = run;
    if (isForeign(run) && runs[index - 1]?.language === run.language && phrases[0])
      phrases[phrases.length - 1].push(run);
    else if (isForeign(run)) phrases.push([run]);
    if (kind === "space") prose.paragraph.addSpace(start, end, true);
    else if (kind === "hyphen") prose.paragraph.addEscaped(start, end, "-");
    else if (kind === "prose" && !isForeign(run)) (vocabulary.holdsStrings ? readString : readText)(prose, start, end);
    else prose.paragraph.addSpacedContext(start, end);
  }
  prose.paragraph.isQuoted = vocabulary.holdsStrings ?? false;
  prose.endParagraph();
  for (const phrase of phrases) addParagraph(prose, phrase, vocabulary);
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
