import type { Steps } from "../../helpers/steps.ts";
import { namedLocale } from "../../lexicon/locales.ts";
import type { Span } from "../../span.ts";
import { isForPeople } from "../code/string-roles.ts";
import { BACKTICK_CODE, ENTITY, type InlineReader, inlineReader, TEMPLATE_COMMENT, TEMPLATE_TAG } from "../inline.ts";
import { type ProseBuilder, proseReader, type Reader } from "../prose.ts";
import { protectElements } from "../protected-markup.ts";
import { readFrontMatter } from "./front-matter.ts";
import { tokensIn } from "./html-tokens.ts";

export const INLINE_ELEMENT =
  /^(a|abbr|b|bdi|bdo|cite|data|del|dfn|em|font|i|ins|mark|q|s|small|span|strong|time|u|wbr)$/;
export const CODE_ELEMENT = /^(code|kbd|math|samp|sub|sup|tt|var)$/;
const ROOT_ELEMENT = /^(html|body)$/;
const SKIPPED_ELEMENT = /^(pre|listing|xmp|script|style|svg|textarea)$/;
/** Others hold code or data. */
const PLAIN_ATTRIBUTE = /^(?!(?:v|data)-)[a-z-]+$/;
export const TEXT_RULES = [TEMPLATE_COMMENT, TEMPLATE_TAG, ENTITY, BACKTICK_CODE];
const readText = inlineReader([...TEXT_RULES, [/<\?[\s\S]{0,5000}?\?>/, "context"]]);

export const readHtml: Reader = proseReader(function* (prose) {
  protectElements(prose);
  yield* addHtml(prose, readFrontMatter(prose));
});

/** Adds the paragraphs of a stretch of HTML. */
export function* addHtml(prose: ProseBuilder, range: Span, readInline: InlineReader = readText): Steps<void> {
  const tokens = yield* tokensIn(prose.visible, range);
  const slice = (span: Span | undefined): string => (span ? prose.visible.slice(span.start, span.end) : "");
  for (let index = 0; index < tokens.length; index++) {
    yield;
    const token = tokens[index];
    const { kind, name, start, end, attributes, closer } = token;
    const language = slice(attributes.get("lang") ?? attributes.get("xml:lang"));
    const isProse = !CODE_ELEMENT.test(name) && !SKIPPED_ELEMENT.test(name);
    if (ROOT_ELEMENT.test(name)) prose.markLanguage(language);
    else if (isProse && closer !== undefined) prose.markLanguage(language, start, tokens[closer].end);
    const isForeignPhrase = INLINE_ELEMENT.test(name) && /^(?!en\b)./i.test(language);
    // In a component, `lang` may name a language of templates.
    const isCode = language !== "" && !ROOT_ELEMENT.test(name) && !namedLocale(language);
    const isOptedOut = isCode || slice(attributes.get("spellcheck")) === "false";
    if (kind === "text") readInline(prose, start, end);
    else if (kind === "comment") prose.comments.push(token);
    else if (closer !== undefined && (!isProse || isOptedOut || isForeignPhrase)) {
      const inner = { start: end, end: tokens[closer].start };
      if (name === "sub" || name === "sup") prose.paragraph.addSpace(start, tokens[closer].end, true);
      else if (isForeignPhrase && !isOptedOut) prose.addForeignPhrase(namedLocale(language) as string, inner, readHtml);
      else if (CODE_ELEMENT.test(name) || INLINE_ELEMENT.test(name))
        prose.paragraph.addContext(inner.start, inner.end, CODE_ELEMENT.test(name) ? "`" : "");
      else prose.endParagraph();
      index = closer;
    } else if (name === "br") prose.paragraph.addSpace(start, end, true);
    else if (!INLINE_ELEMENT.test(name) && !CODE_ELEMENT.test(name)) {
      prose.endParagraph();
      const isDescription = name === "meta" && slice(attributes.get("name")) === "description";
      for (const [key, value] of attributes) {
        const isText = PLAIN_ATTRIBUTE.test(key) && isForPeople({ keys: [key] });
        if (!isText && !(isDescription && key === "content")) continue;
        prose.paragraph.isQuoted = prose.visible[value.end] !== '"';
        if (/["']/.test(prose.visible[value.end])) readInline(prose, value.start, value.end);
        prose.endParagraph();
      }
    } else if (kind === "open" && tokens[index - 1]?.kind === "close" && /^(a|span)$/.test(name)) {
      // Links and spans that touch are a menu or a row of badges, which a style sheet sets apart.
      prose.paragraph.addSpace(start, end, true);
    }
  }
  prose.endParagraph();
}
