// XML of the kinds in xml-vocabularies.ts. The parts of an archive come as one text, a root after another.
import { Parser } from "htmlparser2";
import type { Span } from "../../span.ts";
import { isCode } from "../code/code-lines.ts";
import { readsAsProse } from "../code/string-roles.ts";
import { HEAD_LENGTH } from "../generated.ts";
import { blanked } from "../lines.ts";
import type { Place } from "../paragraph.ts";
import { type ProseBuilder, proseReader, type Reader } from "../prose.ts";
import { writeInSteps } from "./html-tokens.ts";
import { OfficeProperties, type Traits } from "./office-properties.ts";
import { addBlock, type Block, type Run, textOfRuns } from "./xml-paragraph.ts";
import { ANY_XML, PROLOG, vocabularyOf } from "./xml-vocabularies.ts";

/** An open element. It starts with the traits of its parent. */
interface Element {
  readonly name: string;
  readonly start: number;
  /** Those of the paragraph that it is, or is part of. */
  readonly runs: Run[];
  mode: "prose" | "code" | "skipped";
  readonly isRead: boolean;
  traits: Traits;
  /** Set outside the running text. */
  readonly place?: Place;
}

const OPTED_OUT = /\s(?:translat(?:e|able)=["'](?:false|no)|mimetype=|type=["']System\.|name=["']&gt;&gt;)/;
const ALTERNATIVE_TEXT = /\s(?:descr|title|alt)=(["'])(.+?)\1/dgs;
const POINTER = /\s(?:href|\w*ref|linkend)=/;
const REFERENCES_HEADING = /^[\d.\s]*(?:references|reference list|bibliography|\w+ cited)[:\s]*$/i;
const UNREAD = {
  embedded:
    "It embeds a file that could not be read, and was not checked. Once Word has saved it, that is part of its text.",
  exempt: "Most of its text is marked as not to be proofread, and was not checked.",
};

export const readXml: Reader = proseReader(function* (prose, source) {
  const open: Element[] = [];
  const office = new OfficeProperties();
  const noteMarks = new Map<string, { readonly start: number; readonly paragraph: number }>();
  const preformatted: Block[] = [];
  const lengths = { all: 0, exempt: 0 };
  /** Paragraphs are counted from the last heading, as a reader would. */
  let [vocabulary, paragraphs, slide, isInReferences] = [ANY_XML, 0, 0, false];

  /** Headers, notes and the like are apart from the running text, and may be kept far from where they belong. */
  function placeOf(name: string, id: string, start: number): Place | undefined {
    const [outer, part] = [open.at(-1)?.place, vocabulary.parts?.get(name)];
    if (name === "sld") return { slide: ++slide };
    if (part === undefined) return outer;
    if (open.some(({ name }) => name === "p" || name === "h"))
      return { ...(outer ?? { paragraph: paragraphs + 1 }), part };
    const mark = noteMarks.get(`${name}Reference${id}`);
    if (name !== "text-box" && !open.some(({ name }) => name === "master-page"))
      prose.asides.push({ start, referredAt: mark?.start ?? 0 });
    return { ...(slide > 0 && { slide }), ...(mark && { paragraph: mark.paragraph }), part };
  }

  function addAlternativeText({ start, end }: Span, element: Element): void {
    const place = { ...(element.place ?? { paragraph: paragraphs + 1 }), part: "alternative text" };
    for (const { indices } of source.slice(start, end).matchAll(ALTERNATIVE_TEXT)) {
      const [from, to] = indices?.[2] ?? [0, 0];
      const run: Run = { start: start + from, end: start + to, kind: "prose", language: element.traits.language };
      addBlock(prose, { runs: [run], vocabulary, place });
      // A quotation mark or an apostrophe might end the attribute.
      prose.protect(run.start, run.end);
    }
  }

  function endBlock({ start, runs, mode, traits, place }: Element, end: number): void {
    if (!runs.some(({ kind }) => kind !== "space")) return;
    const text = textOfRuns(prose, runs);
    const isHeading = traits.isHeading && mode === "prose" && text.trim() !== "";
    if (isHeading) prose.addHeading(start, end);
    if (!place && (text.trim() || runs.some(({ kind }) => kind === "code")))
      paragraphs = isHeading ? 0 : paragraphs + 1;
    if (!place) isInReferences = REFERENCES_HEADING.test(text) || (isInReferences && !isHeading);
    const block = {
      runs,
      vocabulary,
      place: place ?? (isHeading ? { part: "heading" } : { paragraph: paragraphs }),
      defaultLanguage: vocabulary.isOffice ? office.plainTraits.language : undefined,
      isReference: traits.isReference || (isInReferences && !place),
    };
    if (traits.isPreformatted) preformatted.push(block);
    else if (mode === "prose") addBlock(prose, block);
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
        const values: Record<string, string> = {};
        for (const key in attributes) values[localName(key)] = attributes[key];
        // In OpenDocument, a title is otherwise a field.
        const [name, parent] = [qualified === "svg:title" ? "desc" : localName(qualified), open.at(-1)];
        const isSkipped =
          parent?.mode === "skipped" || vocabulary.skipped.test(name) || OPTED_OUT.test(source.slice(start, end));
        const isInline =
          parent &&
          [vocabulary.inline, vocabulary.code, vocabulary.skipped, vocabulary.space].some((kind) => kind?.test(name));
        const language = (parent && (values.lang ?? values["source-language"])) ?? parent?.traits.language;
        // A paragraph in a text box takes nothing from the run that holds the box.
        const traits = isInline ? parent.traits : vocabulary.heading?.test(name) ? { isHeading: true } : {};
        const element: Element = {
          name,
          start,
          runs: isInline ? parent.runs : [],
          mode: isSkipped ? "skipped" : vocabulary.code.test(name) ? "code" : (parent?.mode ?? "prose"),
          isRead: Boolean(parent?.isRead || (vocabulary.only?.test(name) ?? true)),
          traits: vocabulary.isOffice
            ? { ...(/^[ph]$/.test(name) && office.plainTraits), ...traits }
            : { ...traits, language },
          place: placeOf(name, values.id, start),
        };
        if (!parent) prose.markLanguage(values.lang ?? values.srcLang, start);
        if (qualified === "unread-part") prose.reportUnread(start, UNREAD.embedded);
        if (/^(?:foot|end)noteReference$/.test(name))
          noteMarks.set(name + values.id, { start, paragraph: paragraphs + 1 });
        if (!isSkipped && vocabulary.isOffice) office.note(element, values, open, start);
        if (!isSkipped && vocabulary.described?.test(name)) addAlternativeText({ start, end }, element);
        if (!isSkipped && !element.traits.isHidden && (vocabulary.space?.test(name) || !isInline))
          parent?.runs.push({ start, end, kind: "space" });
        if (!isSkipped && name === "noBreakHyphen") element.runs.push({ start, end, kind: "hyphen" });
        open.push(element);
      },
      ontext(characters) {
        const element = open.at(-1);
        if (!element || element.mode === "skipped") return;
        if (element.name === "instrText") office.noteInstruction(characters);
        const { runs, mode, isRead, traits } = element;
        if (!isRead || traits.isHidden) return;
        const isOwn = mode === "prose" && !traits.isCode && !office.isInGeneratedField;
        const isExempt = traits.isExempt || traits.language === "zxx";
        lengths.all += isOwn ? characters.trim().length : 0;
        lengths.exempt += isOwn && isExempt ? characters.trim().length : 0;
        const run: Run = { ...span(), language: traits.language, kind: isOwn && !isExempt ? "prose" : "code" };
        if (source.startsWith("<![CDATA[", run.start)) Object.assign(run, { start: run.start + 9, end: run.end - 3 });
        // Text arrives in pieces where a chunk ends within it.
        const last = runs.at(-1);
        if (last?.end === run.start && last.kind === run.kind) runs[runs.length - 1] = { ...run, start: last.start };
        else runs.push(run);
      },
      onclosetag(_, isImplied) {
        const [element, { end }] = [open.pop(), span()];
        // A text that ends within a tag closes it without having opened it.
        if (!element) return prose.reportUnread(span().start);
        const { name, start, runs, mode } = element;
        const isEmpty = isImplied && source[end - 2] === "/" && span().start === start;
        const unclosed = isImplied && !isEmpty ? start : open.length === 0 ? office.endPart() : undefined;
        if (unclosed !== undefined) prose.reportUnread(unclosed);
        // An empty element within a sentence, such as a reference, stands for some words.
        const mayBeWords = isEmpty && element.isRead && mode !== "skipped" && !vocabulary.space?.test(name);
        if (mayBeWords && (vocabulary.code.test(name) || POINTER.test(source.slice(start, end))))
          runs.push({ start, end, kind: "code" });
        if (vocabulary.quoted?.test(name)) prose.protect(start, end);
        if (runs !== open.at(-1)?.runs) endBlock(element, end);
      },
      oncomment: () => void prose.comments.push(span()),
    },
    { xmlMode: true, decodeEntities: false },
  );
  // The parser would end a document type at the first ">" within it.
  const text = source.replace(PROLOG, (prolog) => prolog.replace(/<!DOCTYPE[\s\S]*\]\s*>/, blanked));
  yield* writeInSteps(parser, text);
  for (const block of preformattedProse(prose, preformatted, lengths.all)) addBlock(prose, block);
  if (lengths.exempt > lengths.all / 2) prose.reportUnread(0, UNREAD.exempt);
});

/** Preformatted paragraphs are listings, unless they hold most of the document as sentences. */
function preformattedProse(prose: ProseBuilder, blocks: readonly Block[], total: number): Block[] {
  const written = blocks.filter(({ runs }) => !isCode(textOfRuns(prose, runs)));
  const sentences = written.map(({ runs }) => textOfRuns(prose, runs)).filter((text) => readsAsProse(text, false));
  return sentences.join("").length > total / 2 ? written : [];
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
