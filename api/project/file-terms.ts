// What one file says of a project's own words. It is read as plain words, since parsing every file would be slow.
import { increase } from "../../core/helpers/counts.ts";
import { memoized } from "../../core/helpers/memo.ts";
import type { EnglishLexicon } from "../../core/lexicon/english/english-lexicon.ts";
import { properNounsIn } from "../../core/lexicon/english/proper-nouns.ts";

/** A word is a term from this many uses on. To be defined in code or named in a manifest counts as that many. */
export const OFTEN = 3;

export const MANIFEST =
  /^(?:(?:package|composer|deno)\.json|(?:Cargo|pyproject|Project)\.toml|go\.mod|requirements[\w-]*\.txt|setup\.cfg|Gemfile|pubspec\.yaml|pom\.xml|build\.gradle(?:\.kts)?)$/;

/** The descriptions and comments of a manifest, which are prose. */
const MANIFEST_PROSE = /"""[\s\S]*?"""|"[^"\n]*"|>[^<>]*<|(?:#|\/\/ ).*|^(?:description|summary)\b.*/gm;
/** The start of a line that defines a name, in most languages. */
const DEFINITION =
  /^[ \t]*(?:(?:export|default|pub(?:\(\w+\))?|public|private|protected|static|abstract|final|async) )*(?:class|struct|enum|interface|trait|type|def|fn|fun|func|function|const|let|var|val|mod|module|namespace|package) (\w+)(?= ?[({<:=;]| (?:extends|implements|struct|interface)\b|\r?$)/gm;
/** A word as it stands in a sentence or in a hyphenated name. One with capitals inside is never doubted anyway. */
const WORD = /(?<![^\s([`*-])(?:[A-Za-z][a-z]+|[A-Z]{2,})(?![^\s)\]`*,.:;!?-])/g;
/** In characters, to either side. Uses amid the same text are copies of one, as in a licence header. */
const CONTEXT = 12;
const CACHED_WORDS = 30_000;

/** Returns a counter of the uses in a file of each word that would otherwise be doubted, by its lower-case form. */
export function termCounter(lexicon: EnglishLexicon): (name: string, text: string) => Map<string, number> {
  const isDoubted = memoized(CACHED_WORDS, (typed) => {
    const word = typed.toLowerCase();
    return properNounsIn(typed).length > 0 || !(lexicon.findListed(word) || lexicon.isMisspelling(word));
  });
  return (name, text) => {
    const uses = new Map<string, number>();
    const contexts = new Set<string>();
    for (const { 0: word, index } of text.matchAll(WORD)) {
      if (!isDoubted(word)) continue;
      const context = word + text.slice(Math.max(0, index - CONTEXT), index + word.length + CONTEXT);
      if (!contexts.has(context)) increase(uses, word.toLowerCase());
      contexts.add(context);
    }
    const names = MANIFEST.test(name)
      ? text.replace(MANIFEST_PROSE, (part) => (/\p{L} \p{L}/u.test(part) ? " " : part))
      : Array.from(text.matchAll(DEFINITION), ([, defined]) => defined).join(" ");
    for (const word of names.split(/[^\p{L}\d]+/u))
      if (/^[A-Za-z][a-z]+$/.test(word) && isDoubted(word)) uses.set(word.toLowerCase(), OFTEN);
    return uses;
  };
}
