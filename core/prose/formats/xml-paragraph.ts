// From the runs of text in an element of XML to its paragraphs.
import { increase } from "../../helpers/counts.ts";
import { memoized } from "../../helpers/memo.ts";
import { ENGLISH, languageOf, namedLocale } from "../../lexicon/locales.ts";
import { byPosition, overlaps, type Span, spansOf } from "../../span.ts";
import { readsAsProse } from "../code/string-roles.ts";
import { readRawString, readString } from "../code/strings.ts";
import { ENTITY, inlineReader } from "../inline.ts";
import type { Paragraph, Place } from "../paragraph.ts";
import type { ProseBuilder } from "../prose.ts";
import { ANY_XML, type Vocabulary } from "./xml-vocabularies.ts";

export interface Run extends Span {
  readonly kind: "prose" | "code" | "space" | "hyphen";
  readonly language?: string;
}

export interface Block {
  readonly runs: readonly Run[];
  readonly vocabulary: Vocabulary;
  readonly place: Place;
  /** The language of text that no one has marked. */
  readonly defaultLanguage?: string;
  readonly isReference?: boolean;
  readonly isPhrase?: boolean;
}

/** An entity of the document's own stands for text that we do not know. */
const readText = inlineReader([ENTITY, [/&[\w.:-]+;/, "context"]]);
const STRING_READERS = { escaped: readString, raw: readRawString };
/** So many words show their language, whatever a word processor has marked them as. */
const SHOWS_LANGUAGE = /(?:\p{L}\S*\s+){3}\S*\p{L}/u;
const YEAR = /\b(?:1[5-9]|20)\d\d[a-z]?\b/;
/** As in "12(3), 45–67" and "2019;12:45". */
const VOLUME_AND_PAGES = /\d(?:\s?\(\d+\)[:,]|:|,) ?\d+[-–]\d+(?:\.| \(\d{4}\))|\d{4};\d+/;
const languageOfTag = memoized(1000, (tag: string) => languageOf(namedLocale(tag) ?? ""));
const languageIn = ({ language = "" }: Pick<Run, "language">): string => languageOfTag(language);

export function textOfRuns(prose: ProseBuilder, runs: readonly Run[]): string {
  return runs.map(({ start, end, kind }) => (kind === "prose" ? prose.visible.slice(start, end) : " ")).join("");
}

/** The runs in its main language are the paragraph. Each stretch in another is context in it, and a paragraph of its own. */
export function addBlock(prose: ProseBuilder, block: Block): void {
  const { runs, vocabulary } = block;
  const words = runs.filter((run) => /\p{L}/u.test(textOfRuns(prose, [run])));
  if (words.length === 0 || (vocabulary === ANY_XML && !readsAsProse(textOfRuns(prose, runs), false))) return;
  const lengths = new Map<string, number>();
  for (const run of words) increase(lengths, languageIn(run), run.end - run.start);
  const main = words.reduce((a, b) => ((lengths.get(languageIn(b)) ?? 0) > (lengths.get(languageIn(a)) ?? 0) ? b : a));
  const own = [languageIn(main) || ENGLISH, languageIn({ language: block.defaultLanguage }), ""];
  const phrases = block.isPhrase ? new Map<Run, Run[]>() : phrasesIn(prose, runs, own);
  const isDoubted = (some: readonly Run[]): boolean =>
    Boolean(vocabulary.isOffice) && SHOWS_LANGUAGE.test(textOfRuns(prose, some));
  const extent = !vocabulary.isOffice ? "part" : block.isPhrase && !isDoubted(runs) ? "phrase" : "document";
  prose.markLanguage(main.language, runs[0].start, runs[runs.length - 1].end, extent);
  prose.where = vocabulary.strings ? "string" : "prose";
  const { paragraph } = prose;
  paragraph.place = block.place;
  paragraph.isQuoted = Boolean(vocabulary.strings);
  paragraph.isSeamless = vocabulary.isOffice;
  for (const run of runs) {
    const [{ start, end, kind }, phrase] = [run, phrases.get(run)];
    // Words in context count as names, which those that may yet be checked in this language must not.
    if (phrase && isDoubted(phrase)) {
      if (run === phrase[0]) paragraph.addEllipsis(start, phrase[phrase.length - 1].end);
    } else if (kind === "space") paragraph.addSpace(start, end, true);
    else if (kind === "hyphen") paragraph.addEscaped(start, end, "-");
    else if (kind === "code" || phrase) paragraph.addSpacedContext(start, end);
    else (vocabulary.strings ? STRING_READERS[vocabulary.strings] : readText)(prose, start, end);
  }
  const isReference = block.isReference || (vocabulary.isOffice && VOLUME_AND_PAGES.test(paragraph.text));
  if (isReference && YEAR.test(paragraph.text)) lockNames(paragraph);
  prose.endParagraph();
  for (const phrase of new Set(phrases.values())) addBlock(prose, { ...block, runs: phrase, isPhrase: true });
}

/** For each run that is in none of some languages, the stretch that it is part of. No word is cut in two. */
function phrasesIn(prose: ProseBuilder, runs: readonly Run[], own: readonly string[]): Map<Run, Run[]> {
  const phrases = new Map<Run, Run[]>();
  for (const [index, run] of runs.entries()) {
    const previous = runs[index - 1];
    const open = phrases.get(previous);
    if (run.kind !== "prose" || (!open && own.includes(languageIn(run)))) continue;
    const isWithinWord =
      previous?.kind === "prose" && /^\p{L}{2}$/u.test(prose.visible[previous.end - 1] + prose.visible[run.start]);
    const goesOn = isWithinWord || (open && languageIn(open[0]) === languageIn(run));
    const phrase = goesOn ? open : own.includes(languageIn(run)) ? undefined : [];
    phrase?.push(run);
    if (phrase) phrases.set(run, phrase);
  }
  return phrases;
}

/** In a reference, a word with a capital is mostly an author, or a journal's abbreviation such as "Natl. Acad.". */
function lockNames({ text, locked }: Paragraph): void {
  locked.push(...spansOf(/\p{Lu}[\p{L}']*/gu, text).filter((name) => !locked.some((span) => overlaps(span, name))));
  locked.sort(byPosition);
}
