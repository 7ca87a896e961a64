// From a mail's bytes to its subject and body as plain text.
import { DomUtils, parseDocument } from "htmlparser2";
import PostalMime, { type Email } from "postal-mime";
import { readHtml } from "../../core/prose/formats/html.ts";

const OPENS_WITH_HEADER = /^(?:\ufeff)?(?:From \S+ .*\r?\n)?[\w-]+:/;
const QUOTED_CLASS = /\b(?:gmail_(?:quote|signature)|yahoo_quoted|moz-(?:signature|cite-prefix|forward-container))\b/;

export function parseMail(bytes: Buffer): Promise<Email> {
  // The parser would take the first lines of a bare body for headers.
  const opening = OPENS_WITH_HEADER.test(bytes.toString("utf8", 0, 200)) ? "" : "\n";
  return PostalMime.parse(Buffer.concat([Buffer.from(opening), bytes]), { rfc822Attachments: true });
}

/** The first line is the subject. */
export async function mailText(bytes: Buffer): Promise<string> {
  const { subject = "", text, html = "", attachments } = await parseMail(bytes);
  if (!text && !html && attachments.some(({ mimeType }) => /pgp-encrypted|pkcs7-mime/.test(mimeType)))
    throw new Error("is encrypted, or wrapped in a signature; save its text as a file");
  return `${subject.replace(/\s+/g, " ")}\n\n${text?.trim() ? text : unquotedText(html)}`;
}

function unquotedText(html: string): string {
  const root = parseDocument(html);
  const quoted = DomUtils.findAll(
    ({ name, attribs }) => name === "blockquote" || QUOTED_CLASS.test(attribs.class),
    root,
  );
  for (const element of quoted) DomUtils.removeElement(element);
  const { paragraphs } = readHtml(DomUtils.getOuterHTML(root));
  return paragraphs.map(({ text }) => text).join("\n\n");
}
