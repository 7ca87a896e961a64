// A copy of a Word or OpenDocument file with fixes as tracked changes. Its XML is spliced, and all else stays as it is.
import { escapeUTF8 } from "entities";
import { DomUtils, parseDocument } from "htmlparser2";
import { describeFinding, type Finding } from "../../core/finding.ts";
import { cached } from "../../core/helpers/memo.ts";
import { formatOfFile } from "../../core/prose/formats.ts";
import { ENTITY, inlineReader } from "../../core/prose/inline.ts";
import { ProseBuilder } from "../../core/prose/prose.ts";
import {
  applyReplacements,
  byPosition,
  contains,
  difference,
  overlaps,
  type Replacement,
  type Span,
} from "../../core/span.ts";
import { Archive } from "../files/archive.ts";
import { partsOf, textOfParts } from "../files/archive-parts.ts";
import type { Markup } from "./markup.ts";
import { openDocumentMarkup } from "./open-document.ts";
import { fallbackOf, wordMarkup } from "./word.ts";
import {
  declarations,
  insertion,
  isElement,
  nameOf,
  spanOf,
  textsIn,
  type XmlElement,
  type XmlNode,
} from "./xml-tree.ts";

export interface Change {
  /** As the engine gives it, with offsets into the archive's XML. */
  readonly finding: Finding;
  /** Plain text for the finding's words. Without one, the finding becomes a comment. */
  readonly replacement?: string;
  readonly comment?: string;
}

export interface TrackedCopy {
  readonly bytes: Buffer;
  readonly tracked: number;
  readonly comments: number;
}

/** A replacement within one text node. */
interface Cut extends Replacement {
  readonly node: XmlNode;
}

const MARKUPS = new Map([
  ["docx", wordMarkup],
  ["odt", openDocumentMarkup],
]);
const WORD_OR_MARK = /[\p{L}\p{M}\d']+|./gsu;
const readText = inlineReader([ENTITY]);

export function isTrackable(name: string): boolean {
  return MARKUPS.has(formatOfFile(name)?.languageIds[0] ?? "");
}

export function checkedName(path: string): string {
  return path.replace(/\.\w+$/, ".checked$&");
}

/** A change that the word processor could not show in its place becomes a comment. Findings must not overlap. */
export async function trackChanges(name: string, bytes: Buffer, changes: readonly Change[]): Promise<TrackedCopy> {
  const format = formatOfFile(name);
  const openMarkup = MARKUPS.get(format?.languageIds[0] ?? "");
  if (!format || !openMarkup) throw new Error("is no Word or OpenDocument text, so it cannot hold tracked changes");
  const archive = new Archive(bytes);
  const parts = await partsOf(archive, format);
  const xml = textOfParts(parts);
  const options = { xmlMode: true, decodeEntities: false, withStartIndices: true, withEndIndices: true };
  const roots = parseDocument(xml, options).children.filter(isElement);
  const markup = openMarkup(archive, xml, roots);
  const { edits, ...counts } = editsFor(changes, xml, roots, markup);
  let start = 0;
  for (const { name, text } of parts) {
    const span = { start, end: start + text.length };
    const own = edits.filter((edit) => contains(span, edit));
    const root = own[0] && roots.find((one) => contains(spanOf(one), own[0]));
    if (root)
      archive.write(name, applyReplacements(xml, [...declarations(xml, root, markup.namespaces), ...own], span));
    start = span.end + 1;
  }
  return { bytes: archive.toBuffer(), ...counts };
}

function editsFor(
  changes: readonly Change[],
  xml: string,
  roots: readonly XmlElement[],
  markup: Markup,
): { edits: Replacement[]; tracked: number; comments: number } {
  const marks = new Map<XmlNode, Replacement[]>();
  const mark = (node: XmlNode, one: Replacement): number => cached(marks, node, () => []).push(one);
  const edits: Replacement[] = [];
  let [tracked, comments, reached] = [0, 0, 0];
  for (const { finding, replacement, comment } of changes.toSorted((a, b) => byPosition(a.finding, b.finding))) {
    if (finding.start < reached || xml.slice(finding.start, finding.end) !== finding.text)
      throw new Error("has no such findings: they overlap, or are of another version of it");
    reached = finding.end;
    const nodes = textsIn(roots, finding).filter(markup.isText);
    const canChange = replacement !== undefined && nodes.every(markup.takesChange);
    const cuts = canChange ? cutsFor(xml, nodes, finding, replacement) : undefined;
    const remark =
      comment ??
      (cuts
        ? undefined
        : describeFinding({
            ...finding,
            excerpt: {
              ...finding.excerpt,
              suggestions: replacement === undefined ? finding.excerpt.suggestions : [replacement],
            },
          }));
    const isInPlace = nodes.length > 0 && nodes.every(markup.takesComment);
    const [before, after] = remark
      ? markup.comment(asXml(isInPlace ? remark : `${remark} In: ${finding.excerpt.sentence}`))
      : [];
    if (before && isInPlace) mark(nodes[0], insertion(finding.start, before));
    for (const { node, start, end, text } of cuts ?? [])
      for (const copy of [node, fallbackOf(node) ?? []].flat()) {
        const shift = spanOf(copy).start - spanOf(node).start;
        mark(copy, {
          start: start + shift,
          end: end + shift,
          text: markup.change(copy, xml.slice(start, end), asXml(text)),
        });
      }
    if (after && isInPlace) mark(nodes[nodes.length - 1], insertion(finding.end, after));
    else if (after) edits.push(insertion(placeForComment(xml, finding, markup), before + after));
    tracked += Number(Boolean(cuts?.length));
    comments += Number(Boolean(remark));
  }
  for (const [node, own] of marks) edits.push(...markup.splice(node, own));
  return { edits: [...edits, ...markup.finish()].sort(byPosition), tracked, comments };
}

/**
 * The words that differ or, if they lie in several nodes, only the letters, so that the others keep their formatting.
 * Nothing is returned if the nodes hold more or less than the finding's words, as with hidden text amid them.
 */
function cutsFor(xml: string, nodes: readonly XmlNode[], finding: Finding, replacement: string): Cut[] | undefined {
  const within = (span: Span): Cut[] =>
    nodes
      .filter((node) => overlaps(spanOf(node), span))
      .map((node) => ({
        node,
        start: Math.max(span.start, spanOf(node).start),
        end: Math.min(span.end, spanOf(node).end),
        text: "",
      }));
  const prose = new ProseBuilder(xml);
  for (const { start, end } of within(finding)) readText(prose, start, end);
  const { paragraph } = prose;
  // A finding may take in an apostrophe that was typed after its word.
  if (![finding.anchor.word, `${finding.anchor.word}'`].includes(paragraph.text)) return undefined;
  const wanted = replacement.replaceAll("’", "'");
  if (wanted === paragraph.text) return [];
  const apostrophe = [replacement, ...finding.suggestions].some((one) => one.includes("’")) ? "’" : "'";
  const [byWords, byLetters] = [differingWords, difference].map((differ) => {
    const { start, end, text } = differ(paragraph.text, wanted);
    // An insertion continues the character before it, if there is one.
    const cuts = within(
      paragraph.toSource(start < end ? { start, end } : { start: Math.max(0, start - 1), end: Math.max(1, start) }),
    );
    const at = start > 0 ? cuts[0].end : cuts[0].start;
    const placed = start < end ? cuts : [{ ...cuts[0], start: at, end: at }];
    return placed.map((cut, index) =>
      index === placed.length - 1 ? { ...cut, text: text.replaceAll("'", apostrophe) } : cut,
    );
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

/** The end of the body's paragraph that holds or follows a span. For another part, that of its first paragraph. */
function placeForComment(xml: string, span: Span, { body, takesComment }: Markup): number {
  const isOpen = (node: XmlElement): boolean =>
    /^[ph]$/.test(nameOf(node)) && node.children.length > 0 && takesComment(node);
  const paragraph =
    DomUtils.findOne((node) => spanOf(node).end > span.start && isOpen(node), body.children) ??
    DomUtils.findOne(isOpen, body.children);
  if (!paragraph)
    throw new Error("has no paragraph of its own that could hold a comment; save it again in a word processor");
  return xml.lastIndexOf("<", spanOf(paragraph).end - 1);
}

/** XML cannot hold most control characters at all. */
function asXml(text: string): string {
  return escapeUTF8(text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " "));
}
