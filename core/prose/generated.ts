// What the first few thousand characters of a file say of who wrote it.

/** The comments at the top of a file, after any front matter. A marker further down is more likely in the program that writes it. */
const HEADER =
  /^(?:---\r?\n[\s\S]*?\n---)?(?:\s|<\?php|<[?!]\w[^>]*>|\{?\/\*[\s\S]*?\*\/\}?|<!--[\s\S]*?-->|"""[\s\S]*?"""|\(\*[\s\S]*?\*\)|(?:\/\/|#|--|;|%|\.\. |\[\/\/\]|[>*_]).*)*.{0,200}/;
const GENERATED =
  /@generated\b|<auto-?generated|\b(?:do not|don't) (?:edit|modify|change)(?: (?:it|this|by|manually|directly)\b|\W*$)|\bthis (?:\w+ )?(?:file|code|page|document|documentation) (?:is|was|has been) (?:auto(?:matically)?[- ]?)?generated|^\W*(?:(?:auto(?:matically)?|machine)[- ]?)?generated (?:automatically |file )?(?:by|from|with|using|file)\b/im;
/** Documentation tools sign their pages. */
const GENERATED_PAGE =
  /<meta[^>]*\bname=["']?generator\b[^>]*\bcontent=["'][^{<]|<!--\W*(?:generated|created) (?:by|on|from) /i;
/** Minified text has lines of at least this length on average, and at most this share of spaces. */
const MINIFIED = { lineLength: 500, spaces: 0.08 };
/** Programs save XML and notebooks for people, often on one line. */
const SAVED_DOCUMENT = /^\s*(?:<\?xml|<!DOCTYPE (?!html)|\{\s*"(?:cells|metadata|nbformat))/i;
const PATCH = /^--- \S.*\r?\n\+\+\+ \S.*\r?\n@@ /m;
export const HEAD_LENGTH = 16_384;

/** What a text is, if no one wrote it as it stands. */
export function machineMade(text: string): "generated" | "minified" | "a patch" | undefined {
  const head = text.slice(0, HEAD_LENGTH);
  const header = HEADER.exec(head)?.[0] ?? "";
  if (GENERATED.test(header) || (/^\s*</.test(head) && GENERATED_PAGE.test(head))) return "generated";
  if (/^(?:diff |From |Index: |--- )/.test(head) && PATCH.test(head)) return "a patch";
  const body = head.slice(header.length).trimEnd();
  const isDense =
    body.length > MINIFIED.lineLength * body.split(/[\r\n]+/).length &&
    (body.match(/[\s\P{ASCII}]/gu)?.length ?? 0) < MINIFIED.spaces * body.length;
  return isDense && !SAVED_DOCUMENT.test(head) ? "minified" : undefined;
}
