import { Tokenizer } from "htmlparser2";
import { cached } from "../../helpers/memo.ts";
import type { Steps } from "../../helpers/steps.ts";
import type { Span } from "../../span.ts";
import { TEMPLATE_COMMENT, TEMPLATE_TAG } from "../inline.ts";
import { blanked } from "../lines.ts";
import { Lookahead } from "../lookahead.ts";
import { masked } from "../spans.ts";

export interface Token extends Span {
  readonly kind: "text" | "comment" | "open" | "close";
  readonly name: string;
  readonly attributes: Map<string, Span>;
  /** The index of the token that closes an opening tag. */
  closer?: number;
}

/** What would swallow the text after it, if it were left open. */
const GREEDY_OPENER =
  /<!--|<(script|style|textarea|title)\b|<\?|<[a-z][^<>"]{0,500}(?:"[^<"]*"[^<>"]{0,500})*(?:"[^<"]*)?(?=<|$)/gi;
const CHUNK_LENGTH = 20_000;
const TEMPLATE = new RegExp(`${TEMPLATE_COMMENT[0].source}|${TEMPLATE_TAG[0].source}|<\\?[\\s\\S]{0,5000}?\\?>`, "g");

/** The tags, text and comments of a stretch of HTML, in order. */
export function* tokensIn(source: string, { start: origin, end: limit }: Span): Steps<Token[]> {
  // A template's tags may hold angle brackets and quotes, and are found again in the text.
  const untemplated = source.slice(origin, limit).replace(TEMPLATE, (tag) => "x".repeat(tag.length));
  const html = withoutUnfinishedMarkup(untemplated);
  const tokens: Token[] = [];
  const open = new Map<string, Token[]>();
  let tag = { name: "", start: 0, attributes: new Map<string, Span>() };
  let attribute = "";

  function add(kind: Token["kind"], start: number, end: number, name = "", attributes = new Map<string, Span>()): void {
    const token: Token = { kind, name, attributes, start: origin + start, end: origin + end };
    const peers = cached(open, name, () => []);
    if (kind === "open") peers.push(token);
    const opener = kind === "close" ? peers.pop() : undefined;
    if (opener) opener.closer = tokens.length;
    tokens.push(token);
  }
  const endTag = (index: number): void => add("open", tag.start, index + 1, tag.name, tag.attributes);
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { decodeEntities: false },
    {
      ontext(start, end) {
        // Text arrives in pieces where a chunk ends within it.
        const last = tokens.at(-1);
        if (last?.kind === "text" && last.end === origin + start)
          tokens[tokens.length - 1] = { ...last, end: origin + end };
        else add("text", start, end);
      },
      oncomment: (start, end, closing) => add("comment", start, end - closing),
      onopentagname(start, end) {
        tag = { name: html.slice(start, end).toLowerCase(), start: start - 1, attributes: new Map() };
      },
      onattribname(start, end) {
        attribute = html.slice(start, end).toLowerCase();
        tag.attributes.delete(attribute);
      },
      onattribdata(start, end) {
        const first = tag.attributes.get(attribute)?.start ?? origin + start;
        tag.attributes.set(attribute, { start: first, end: origin + end });
      },
      onopentagend: endTag,
      onselfclosingtag: endTag,
      onclosetag: (start, end) => add("close", start - 2, end + 1, html.slice(start, end).toLowerCase()),
      onattribentity: ignore,
      onattribend: ignore,
      oncdata: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
      onend: ignore,
    },
  );
  yield* writeInSteps(tokenizer, html);
  return tokens;
}

export function* writeInSteps(parser: Pick<Tokenizer, "write" | "end">, text: string): Steps<void> {
  for (let at = 0; at < text.length; at += CHUNK_LENGTH, yield) parser.write(text.slice(at, at + CHUNK_LENGTH));
  parser.end();
}

/** Turns each opener that nothing closes into a declaration, which ends with its line or at the next tag. */
function withoutUnfinishedMarkup(html: string): string {
  const ahead = new Lookahead(html.replace(/<\/[A-Z]+/gi, (tag) => tag.toLowerCase()));
  const unfinished: Span[] = [];
  let position = 0;
  for (const { 0: opener, 1: element, index: start } of html.matchAll(GREEDY_OPENER)) {
    if (start < position) continue;
    const closer = element ? `</${element.toLowerCase()}` : opener === "<!--" ? "-->" : undefined;
    const closedAt = closer && ahead.closer(closer, start + 1, element ? undefined : "<!--");
    position =
      closedAt || Math.min(ahead.next("<", start + 1), element ? ahead.paragraphEnd(start) : ahead.next("$", start));
    if (!closedAt) unfinished.push({ start, end: position });
  }
  return masked(html, unfinished, (typed) =>
    typed.length < "<!x>".length ? " ".repeat(typed.length) : `<!x${blanked(typed.slice(3, -1))}>`,
  );
}
