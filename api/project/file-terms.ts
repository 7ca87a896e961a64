// What one file says of a project's own words. It is read as plain words, since parsing every file would be slow.
import { increase } from "../../core/helpers/counts.ts";
import type { Lexicon } from "../../core/lexicon/lexicon.ts";
import { ALWAYS_CAPITALIZED } from "../../core/lexicon/proper-nouns.ts";

/** A word is a term from this many uses on. To be defined in code or named in a manifest counts as that many. */
export const OFTEN = 3;

export const MANIFEST =
  /^(?:(?:package|composer|deno)\.json|(?:Cargo|pyproject|Project)\.toml|go\.mod|requirements[\w-]*\.txt|setup\.cfg|Gemfile|pubspec\.yaml|pom\.xml|build\.gradle(?:\.kts)?)$/;

/** The descriptions and comments of a manifest, which are prose. */
const MANIFEST_PROSE = /"""[\s\S]*?"""|"[^"\n]*"|>[^<>]*<|(?:#|\/\/ ).*|^(?:description|summary)\b.*/gm;
/** The start of a line that defines a name, in most languages. */
const DEFINITION =
  /^[ \t]*(?:(?:export|default|pub(?:\(\w+\))?|public|private|protected|static|abstract|final|async) )*(?:class|struct|enum|interface|trait|type|def|fn|fun|func|function|const|let|var|val|mod|module|namespace|package) (\w+)(?= ?[({<:=;]| (?:extends|implements|struct|interface)\b|\r?$)/gm;
const WORD = /[\p{L}\p{N}]{2,}/gu;
/** In characters, to either side. Uses amid the same text are copies of one, as in a licence header. */
const CONTEXT = 12;

/** The uses of each word that would otherwise be doubted, by its lower-case form. */
export function termUsesIn(name: string, text: string, lexicon: Lexicon): Map<string, number> {
  const uses = new Map<string, number>();
  const isDoubted = (word: string): boolean =>
    !/\d/.test(word) && !lexicon.findListed(word) && !lexicon.isMisspelling(word);
  const contexts = new Set<string>();
  for (const pattern of [WORD, ALWAYS_CAPITALIZED]) {
    for (const { 0: typed, index } of text.matchAll(pattern)) {
      const word = typed.toLowerCase();
      if (pattern === WORD && !isDoubted(word)) continue;
      const context = word + text.slice(Math.max(0, index - CONTEXT), index + word.length + CONTEXT);
      if (!contexts.has(context)) increase(uses, word);
      contexts.add(context);
    }
  }
  const names = MANIFEST.test(name)
    ? text.replace(MANIFEST_PROSE, (part) => (/\p{L} \p{L}/u.test(part) ? " " : part))
    : Array.from(text.matchAll(DEFINITION), ([, defined]) => defined).join(" ");
  for (const word of names.toLowerCase().match(WORD) ?? []) if (uses.has(word)) uses.set(word, OFTEN);
  return uses;
}
