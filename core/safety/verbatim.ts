// Text that must stay as it is though no quotation marks show it: what is signed, and the title of a cited work.
import type { ProseDocument } from "../document/document.ts";
import { cached } from "../helpers/memo.ts";
import type { Paragraph } from "../prose/paragraph.ts";
import { type Span, SpanSet, spansOf } from "../span.ts";

/** PGP's armour covers its message. The signature of an XML file or of a PowerShell script covers the whole. */
const SIGNED =
  /-----BEGIN PGP SIGNED MESSAGE.*?(?:-----END PGP SIGNATURE|$)|^.*(?:<\/(?:\w+:)?SignatureValue>|# SIG # Begin).*/gs;
const signedSpans = new WeakMap<ProseDocument, SpanSet>();

/** An entry in a list of references opens with its authors or its label, and has a year. */
const AUTHORS =
  /^(?:\[\w+\]:? |(?:\p{Lu}\.[ -]?)+\p{Lu}|(?:\p{Ll}+ )?(?:\p{Lu}[\p{L}'-]+,? ){1,2}(?:\p{Lu}{1,2}[.,]|et al|\(?\d{4}\)?[.:])|(?:\p{Lu}[\p{L}'.-]*,? |(?:and|&) )+\p{Lu}[\p{L}'-]+[.,:] \(?[\p{Lu}\d])/u;
const YEAR = /\b(?:1[6-9]|20)\d\d[a-z]?\b/;
/** It reaches so many characters to either side. Where its words have no capitals, fewer are more likely a term. */
const TITLE = { reach: 200, fewestWords: 5 };
/** The source before and after a word of a title that is set in italics, or that links to another site. */
const TITLE_MARKUP = [
  /(?:(?<![*\w`])[*_]|<(?:i|em)>|\\(?:emph|textit)\{|#emph\[)\p{Lu}[^*_<}\]]*\0[^*_<}\]]*(?<![.!:])[*_<}\]]/u,
  /\[\p{Lu}[^\]]*\0[^\]]*\]\(https?:|`\p{Lu}[^`]*\0[^`]*<https?:|href=["']https?:[^>]*>\s*\p{Lu}[^<]*\0[^<]*/u,
];

export function isVerbatim(document: ProseDocument, paragraph: Paragraph, span: Span): boolean {
  const [{ source }, { start, end }] = [document, paragraph.toSource(span)];
  const signed = cached(signedSpans, document, () => new SpanSet(spansOf(SIGNED, source)));
  const around = `${source.slice(Math.max(0, start - TITLE.reach), end)}\0${source.slice(end, end + TITLE.reach)}`;
  const titles = TITLE_MARKUP.flatMap((pattern) => pattern.exec(around) ?? []);
  return (
    signed.overlaps({ start, end }) ||
    (AUTHORS.test(paragraph.text) && YEAR.test(paragraph.text)) ||
    titles.some((title) => title.split(/\s+/).length >= TITLE.fewestWords || /\p{Lu}/u.test(source[start]))
  );
}
