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
  /** Whether its texts are a program's messages, with placeholders and escapes. */
  readonly holdsStrings?: boolean;
}

const named = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join("|")})$`);
const NONE = /(?!)/;
const STRINGS = { inline: NONE, code: NONE, skipped: NONE, holdsStrings: true };

/** For a file of no known kind that the user has named. */
export const ANY_XML: Vocabulary = { ...STRINGS, root: /^/, inline: INLINE_ELEMENT, code: CODE_ELEMENT };

/** The first that matches counts. */
const VOCABULARIES: Readonly<Record<string, Vocabulary>> = {
  Word: {
    root: /^<[^>]*wordprocessingml/,
    only: /^t$/,
    inline: /^(?!p$)/,
    code: named("fldSimple oMath"),
    skipped: named(String.raw`del moveFrom Fallback \w+PrChange tabs rt`),
    space: named("tab br cr sym footnoteReference endnoteReference"),
  },
  OpenDocument: {
    root: /^<[^>]*opendocument:xmlns:office/,
    only: named("p h"),
    inline: named(
      String.raw`span a meta ruby(?:-base)? soft-page-break note frame [\w-]*(?:mark|change|annotation-end)(?:-start|-end)?`,
    ),
    code: named(
      String.raw`[\w-]+-(?:ref|field|name|number|count|get|set) sequence date time title subject chapter placeholder`,
    ),
    skipped: named(
      "tracked-changes annotation note-citation ruby-text table-of-content binary-data desc master-styles",
    ),
    heading: /^h$/,
    space: named("s tab line-break"),
  },
  XHTML: {
    root: /^<html\b/,
    inline: INLINE_ELEMENT,
    code: CODE_ELEMENT,
    skipped: named("head pre script style svg rt"),
    heading: /^h\d$/,
    quoted: named("blockquote q"),
    space: named("br img"),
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
      "codeph filepath cmdname varname apiname parmname option userinput systemoutput synph msgph keyword tt sub sup tm image abbreviated-form",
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
      acronym abbrev foreignphrase inline\w+ subscript superscript sgmltag tag token symbol property structfield returnvalue`),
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
  Qt: { ...STRINGS, root: /^<TS[\s>]/, only: /^source$/ },
};

/** What may stand before the root. A document type may declare entities, which are never expanded. */
export const PROLOG = /^(?:\s|<\?[\s\S]*?\?>|<!--[\s\S]*?-->|<!DOCTYPE[^[>]*(?:\[[\s\S]*?\]\s*)?>)*/;

/** Takes the opening of a document, or of its root. */
export function vocabularyOf(opening: string): Vocabulary | undefined {
  const fromRoot = opening.replace(PROLOG, "");
  return Object.values(VOCABULARIES).find(({ root }) => root.test(fromRoot));
}
