// A copy of a Word or OpenDocument file with fixes as tracked changes. Its XML is spliced, and all else stays as it is.
import { escapeUTF8 } from "entities";
import { DomUtils, parseDocument } from "htmlparser2";
import { describeFinding, type Finding } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import { formatOfFile } from "../../core/prose/formats.ts";
import { ENTITY, inlineReader } from "../../core/prose/inline.ts";
import { ProseBuilder } from "../../core/prose/prose.ts";
import type { Replacement, Span } from "../../core/span.ts";
import { applyReplacements, byPosition, contains, difference } from "../../core/span.ts";
import { Archive } from "../files/archive.ts";
import { partsOf } from "../files/archive-parts.ts";
import type { Markup, XmlElement, XmlNode } from "./markup.ts";
import { ancestorsOf, appendTo, insertion, nameOf, spanOf, textsIn } from "./markup.ts";
import { openDocumentMarkup } from "./open-document.ts";
import { fallbackOf, wordMarkup } from "./word.ts";

export interface Change {
  /** As the engine gives it, with offsets into the archive's XML. */
  readonly finding: Finding;
  /** Plain text for the finding's words. Without one, the finding becomes a comment. */
  readonly replacement?: string;
  readonly comment?: string;
}

/** A replacement within one text node. */
type Cut = Replacement & { readonly node: XmlNode };

const MARKUPS: Record<string, typeof wordMarkup | undefined> = { docx: wordMarkup, odt: openDocumentMarkup };
const NO_COPY = "so no copy with tracked changes was made";
const WORD_OR_MARK = /[\p{L}\p{M}\d']+|./gsu;
const readText = inlineReader([ENTITY]);

/** A change that the word processor could not show in its place becomes a comment. Findings must not overlap. */
export async function trackChanges(
  name: string,
  bytes: Buffer,
  changes: readonly Change[],
): Promise<{ bytes: Buffer; tracked: number; comments: number }> {
  const id = formatOfFile(name)?.languageIds[0] ?? "";
  const openMarkup = MARKUPS[id];
  if (!openMarkup) throw new Error("is no Word or OpenDocument text, so it cannot hold tracked changes");
  const archive = new Archive(bytes);
  const { xml, parts } = await partsOf(archive, id);
  const tree = parseDocument(xml, {
    xmlMode: true,
    decodeEntities: false,
    withStartIndices: true,
    withEndIndices: true,
  });
  const markup = openMarkup(archive, xml, tree, new Date().toISOString().replace(/\.\d+/, ""));
  if (markup.isSigned) throw new Error(`is signed, ${NO_COPY}: a change would break its signature`);
  if (markup.isProtected) throw new Error(`is protected, ${NO_COPY}: lift its protection first`);
  const { edits, ...counts } = editsFor(changes, xml, tree, markup);
  for (const part of parts) {
    const own = edits.filter((edit) => contains(part, edit));
    if (own[0]) archive.write(part.name, applyReplacements(xml, own, part));
  }
  return { bytes: archive.toBuffer(), ...counts };
}

function editsFor(
  changes: readonly Change[],
  xml: string,
  tree: XmlNode,
  markup: Markup,
): { edits: Replacement[]; tracked: number; comments: number } {
  const [marks, atEnds] = [new Map<XmlNode, Replacement[]>(), new Map<XmlElement, string[]>()];
  const mark = (node: XmlNode, one: Replacement): number => cached(marks, node, () => []).push(one);
  let [tracked, comments, reached] = [0, 0, 0];
  for (const { finding, replacement, comment } of changes.toSorted((a, b) => byPosition(a.finding, b.finding))) {
    if (finding.start < reached || xml.slice(finding.start, finding.end) !== finding.text)
      throw new Error("has no such findings: they overlap, or are of another version of it");
    reached = finding.end;
    const nodes = textsIn(tree, finding).filter(markup.isText);
    const cuts =
      replacement !== undefined && nodes.every(markup.takesChange) && cutsFor(xml, nodes, finding, replacement);
    const excerpt = { ...finding.excerpt, ...(replacement && { suggestions: [replacement] }) };
    const remark = comment ?? (!cuts && describeFinding({ ...finding, excerpt }));
    const isInPlace = nodes.length > 0 && nodes.every(markup.takesComment);
    const [before, after] = remark
      ? markup.comment(asXml(isInPlace ? remark : `${remark} In: ${excerpt.sentence}`))
      : [];
    if (before && isInPlace) mark(nodes[0], insertion(finding.start, before));
    for (const { node, start, end, text } of cuts || [])
      for (const copy of [node, fallbackOf(node) ?? []].flat()) {
        const shift = spanOf(copy).start - spanOf(node).start;
        const change = markup.change(copy, xml.slice(start, end), asXml(text));
        mark(copy, { start: start + shift, end: end + shift, text: change });
      }
    if (after && isInPlace) mark(nodes[nodes.length - 1], insertion(finding.end, after));
    else if (after) {
      const paragraph = paragraphFor((nodes[0] && markup.referenceTo?.(nodes[0])) ?? finding.start, markup);
      cached(atEnds, paragraph, () => []).push(before + after);
    }
    if (cuts && cuts.length > 0) tracked++;
    if (remark) comments++;
  }
  const appended = Array.from(atEnds, ([paragraph, all]) => appendTo(xml, paragraph, all.join("")));
  return { edits: [...markup.splice(marks), ...appended].sort(byPosition), tracked, comments };
}

/**
 * The words that differ or, if they lie in several nodes, only the letters, so that the others keep their formatting.
 * Nothing is returned if the nodes hold more or less than the finding's words, as with hidden text amid them.
 */
function cutsFor(xml: string, nodes: readonly XmlNode[], finding: Finding, replacement: string): Cut[] | undefined {
  const within = ({ start, end }: Span): Cut[] =>
    nodes
      .map((node) => ({
        node,
        start: Math.max(start, spanOf(node).start),
        end: Math.min(end, spanOf(node).end),
        text: "",
      }))
      .filter((cut) => cut.start < cut.end);
  const prose = new ProseBuilder(xml);
  for (const { start, end } of within(finding)) readText(prose, start, end);
  const [{ paragraph }, wanted] = [prose, replacement.replaceAll("’", "'")];
  // A finding may take in an apostrophe that was typed after its word.
  if (![finding.anchor.word, `${finding.anchor.word}'`].includes(paragraph.text)) return undefined;
  if (wanted === paragraph.text) return [];
  const apostrophe = [replacement, ...finding.suggestions].some((one) => one.includes("’")) ? "’" : "'";
  const [byWords, byLetters] = [differingWords, difference].map((differ) => {
    const { start, end, text } = differ(paragraph.text, wanted);
    // An insertion continues the character before it, if there is one.
    const from = start < end ? start : Math.max(0, start - 1);
    const cuts = within(paragraph.toSource({ start: from, end: Math.max(1, end) }));
    const last = cuts.pop() as Cut;
    const at = start > 0 ? last.end : last.start;
    return [...cuts, { ...last, ...(start === end && insertion(at, "")), text: text.replaceAll("'", apostrophe) }];
  });
  return byWords.length === 1 ? byWords : byLetters;
}

function differingWords(before: string, after: string): Replacement {
  const [old, wanted] = [before, after].map((text): string[] => text.match(WORD_OR_MARK) ?? []);
  let start = 0;
  for (; old[0] && old[0] === wanted[0]; wanted.shift()) start += (old.shift() as string).length;
  for (; old[0] && old.at(-1) === wanted.at(-1); wanted.pop()) old.pop();
  return { start, end: start + old.join("").length, text: wanted.join("") };
}

/** For a comment that cannot stand at its words: the body's paragraph that holds or follows them, or else its first. */
function paragraphFor(start: number, { body: { children }, takesComment }: Markup): XmlElement {
  const firstAfter = (offset: number): XmlElement | null =>
    DomUtils.findOne((one) => spanOf(one).end > offset && /^[ph]$/.test(nameOf(one)) && takesComment(one), children);
  const paragraph = firstAfter(start) ?? firstAfter(0) ?? lastParagraph(children);
  if (!paragraph) throw new Error("has no paragraph that could hold a comment; save it again in a word processor");
  return paragraph;
}

/** Where content controls hold the whole body, the first is often a field, which LibreOffice empties for a comment. */
function lastParagraph(nodes: XmlNode[]): XmlElement | undefined {
  const isParagraph = (one: XmlElement): boolean => nameOf(one) === "p";
  return DomUtils.findAll(isParagraph, nodes).findLast((one) => !ancestorsOf(one).some(isParagraph));
}

/** XML cannot hold most control characters at all. */
function asXml(text: string): string {
  return escapeUTF8(text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " "));
}
