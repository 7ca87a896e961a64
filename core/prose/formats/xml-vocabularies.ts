// The kinds of XML that we read. Elements go by their names without a prefix, and any that is not named is a paragraph.
import { CODE_ELEMENT, INLINE_ELEMENT } from "./html.ts";

export interface Vocabulary {
  /** Matches the root's opening tag, and what follows it. */
  readonly root: RegExp;
  readonly inline: RegExp;
  /** Inline too, as context that nothing corrects. */
  readonly code: RegExp;
  readonly skipped: RegExp;
  /** If set, text is read only within these. */
  readonly only?: RegExp;
  readonly heading?: RegExp;
  /** Someone else's words, in which no fix is sure. */
  readonly quoted?: RegExp;
  readonly space?: RegExp;
  /** Their attributes hold a picture's alternative text. */
  readonly described?: RegExp;
  /** The elements that hold text apart from the running text, with what a writer calls them. */
  readonly parts?: ReadonlyMap<string, string>;
  /** Set if its texts are a program's messages, with placeholders. In raw ones a backslash is no escape. */
  readonly strings?: "escaped" | "raw";
  /** Whether a word processor writes it, with styles, and with language marks that are often wrong. */
  readonly isOffice?: boolean;
}

const named = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join("|")})$`);
const NONE = /(?!)/;
const STRINGS = { inline: NONE, code: NONE, skipped: NONE, strings: "escaped" } as const;
const parts = (names: Record<string, string>): Map<string, string> => new Map(Object.entries(names));

/** For a file of no known kind that the user has named. */
export const ANY_XML: Vocabulary = { ...STRINGS, root: /^/, inline: INLINE_ELEMENT, code: CODE_ELEMENT };

/** The first that matches counts. */
const VOCABULARIES: Readonly<Record<string, Vocabulary>> = {
  Word: {
    root: /^<[^>]*wordprocessingml/,
    only: /^t$/,
    inline: /^(?!p$)/,
    code: /^oMath$/,
    skipped: named(String.raw`del moveFrom Fallback \w+PrChange tabs rt`),
    space: named("tab ptab br cr sym footnoteReference endnoteReference"),
    described: named("docPr shape"),
    parts: parts({ footnote: "footnote", endnote: "endnote", hdr: "header", ftr: "footer", txbxContent: "text box" }),
    isOffice: true,
  },
  DrawingML: {
    root: /^<[^>]*(?:presentationml|drawingml)/,
    only: /^t$/,
    inline: /^(?!p$)/,
    code: named("fld oMath"),
    skipped: /^Fallback$/,
    space: /^br$/,
    described: /^cNvPr$/,
    parts: parts({ notes: "notes", chartSpace: "chart", dataModel: "diagram" }),
    isOffice: true,
  },
  OpenDocument: {
    root: /^<[^>]*opendocument:xmlns:office/,
    only: named("p h desc"),
    inline: named(
      String.raw`span a meta ruby(?:-base)? soft-page-break note frame text-input [\w-]*(?:mark|change|annotation-end)(?:-start|-end)?`,
    ),
    code: named(
      String.raw`[\w-]+-(?:ref|field|name|number|count|get|set) sequence date time title subject chapter placeholder bibliography-mark`,
    ),
    skipped: named(
      String.raw`tracked-changes annotation note-citation ruby-text table-of-content [\w-]+-index bibliography binary-data hidden-text`,
    ),
    heading: /^h$/,
    space: named("s tab line-break"),
    parts: parts({
      note: "note",
      header: "header",
      "header-left": "header",
      "header-first": "header",
      footer: "footer",
      "footer-left": "footer",
      "footer-first": "footer",
      "text-box": "text box",
      desc: "alternative text",
    }),
    isOffice: true,
  },
  XHTML: {
    root: /^<html\b/,
    inline: INLINE_ELEMENT,
    code: CODE_ELEMENT,
    skipped: named("head pre script style svg rt"),
    heading: /^h\d$/,
    quoted: named("blockquote q"),
    space: named("br img"),
    described: named("img area"),
  },
  JATS: {
    root: /^<(?:article|book)\b(?:[^>]*dtd-version|[^>]*>\s*<(?:front|book-meta|body)\b)/,
    inline: named("italic bold underline sc roman named-content styled-content abbrev"),
    code: named("xref monospace inline-formula inline-graphic sub sup ext-link uri email math"),
    skipped: named(
      String.raw`ref-list code preformat disp-formula tex-math journal-meta contrib-group aff \w+-id permissions history label`,
    ),
    heading: named("title article-title"),
    quoted: named("disp-quote"),
    space: named("break"),
  },
  DITA: {
    root: /^<(?:topic|concept|task|troubleshooting|glossentry|dita|bookmap|map(?=[^>]*>\s*<(?:title|topic))|reference(?=[\s\S]*<refbody))[\s>]/,
    inline: named("b i u em strong ph q term cite xref uicontrol wintitle menucascade"),
    code: named(
      String.raw`codeph filepath \w+name option userinput systemoutput synph msgph msgnum keyword tt sub sup tm image
      abbreviated-form xml(?:element|att|pi) (?:text|parameter)entity numcharref kwd var shortcut`,
    ),
    skipped: named(
      "codeblock pre screen msgblock syntaxdiagram prolog draft-comment required-cleanup indexterm foreign mathml",
    ),
    heading: named("title glossterm"),
    quoted: named("lq q"),
  },
  DocBook: {
    root: /^<(?:\w+:)?(?:book|article|chapter|appendix|preface|part|section|sect\d|simplesect|refentry|reference|glossary|set)[\s>]/,
    inline: named(
      String.raw`emphasis phrase quote link ulink olink firstterm glossterm citetitle gui\w+ menuchoice accel anchor footnote`,
    ),
    code: named(String.raw`code literal command option filename function parameter varname constant envar type
      \w+name systemitem replaceable userinput computeroutput prompt key\w+ email uri xref citerefentry application
      acronym abbrev foreignphrase inline\w+ subscript superscript sgmltag tag token symbol property structfield returnvalue
      package database error(?:code|text|type) interface markup modifier medialabel trademark wordasword citation refentrytitle`),
    skipped: named(String.raw`programlisting screen literallayout \w*synopsis indexterm \w*equation author\w* address
      copyright legalnotice biblio(?:entry|mixed) remark refmeta`),
    heading: named("title bridgehead"),
    quoted: named("blockquote quote epigraph"),
  },
  Android: {
    ...STRINGS,
    root: /^<resources[\s>]/,
    only: named("string string-array plurals"),
    inline: named("b i u font a annotation"),
    code: /^g$/,
  },
  resx: {
    ...STRINGS,
    root: /^<root>[\s\S]*(?:<resheader|<data name=|Microsoft ResX)/,
    only: /^value$/,
    strings: "raw",
    skipped: named("resheader metadata schema"),
  },
  XLIFF: {
    ...STRINGS,
    root: /^<xliff\b/,
    only: /^source$/,
    inline: named("g mrk pc"),
    code: named("x ph bpt ept it bx ex sc ec"),
    skipped: named("alt-trans matches"),
  },
  Qt: { ...STRINGS, root: /^<TS[\s>]/, only: /^source$/, strings: "raw" },
};

/** What may stand before the root. A document type may declare entities, which are never expanded. */
export const PROLOG = /^(?:\s|<\?[\s\S]*?\?>|<!--[\s\S]*?-->|<!DOCTYPE[^[>]*(?:\[[\s\S]*?\]\s*)?>)*/;

/** Takes the opening of a document, or of its root. */
export function vocabularyOf(opening: string): Vocabulary | undefined {
  const fromRoot = opening.replace(PROLOG, "");
  return Object.values(VOCABULARIES).find(({ root }) => root.test(fromRoot));
}
