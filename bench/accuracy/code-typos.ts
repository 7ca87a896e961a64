// Puts real misspellings into the identifiers and strings of source code.

import { casingOf, inCasing } from "../../core/lexicon/casing.ts";
import { applyReplacements, type Replacement } from "../../core/span.ts";
import { partsOf } from "../../core/vocabulary/name-parts.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import type { TypoPair } from "../../research/evaluation/pairs.ts";
import { pick, seededRandom } from "../../research/evaluation/random.ts";
import { distinctPairs } from "../../research/fitting/channel.ts";

export interface Typo extends TypoPair {
  readonly where: "identifier" | "string";
  readonly set: "git-typos" | "word-pairs";
}

/** Places for typos are picked by these patterns and not by our reader, which may not hide any from the test. */
const DEFINED =
  /^[ \t]*(?:(?:export|pub|public|private|protected|static|final|async) )*(?:(?:def|func|fn|class|struct|function|const|let|var|type|#define) (?:mut )?(\w+)|(?:void|int|bool|boolean|String) (\w+)|(\w+) :?= )/gm;
const MESSAGE = /^(?![ \t]*\*)(?:(?!\/[/*])[^#"'\r\n])*(["'])(?!\1)((?:(?!\1).)*[a-z] [a-z]+ [a-z](?:(?!\1).)*)\1/dgm;
const COMMENT_OR_STRING = /^[ \t]*(?:#(?!define)|\*|\/[/*]).*|"[^"\n]*"/;
const TYPOS_PER_FILE = 3;

/** Each misspelling is used once in an identifier and once in a string, or those of the commonest words would make up the test. */
export function typoPlanter(data: DataFolder): (source: string) => { text: string; typos: Typo[] } {
  const random = seededRandom(1);
  const edits = data.lines("git-typos/meta.tsv");
  // Neither the half of `git-typos` that is kept for reporting nor these pairs were fitted or tuned on.
  const pairs = [
    ...edits.slice(edits.length >> 1).flatMap((line) => {
      const [, wrong, right] = /\tnonword\t([a-z]+)>([a-z]+)$/.exec(line) ?? [];
      return wrong ? { wrong, right, set: "git-typos" as const } : [];
    }),
    ...distinctPairs(data)
      .filter(({ heldOut, typed, wrong }) => heldOut && typed && /^[a-z]+$/.test(wrong))
      .map(({ wrong, right }) => ({ wrong, right, set: "word-pairs" as const })),
  ];
  const unused = new Map<string, Typo[]>();
  for (const where of ["identifier", "string"] as const)
    for (const pair of pairs)
      unused.set(`${where} ${pair.right}`, [...(unused.get(`${where} ${pair.right}`) ?? []), { ...pair, where }]);

  return (source) => {
    const typos: Typo[] = [];
    function misspell(where: Typo["where"], words: readonly Replacement[]): Replacement[] {
      const typosOf = ({ text }: Replacement): Typo[] =>
        typos.some(({ right }) => right === text.toLowerCase())
          ? []
          : (unused.get(`${where} ${text.toLowerCase()}`) ?? []);
      const word = pick(
        words.filter((one) => typosOf(one).length > 0),
        random,
      );
      if (!word || typos.filter((typo) => typo.where === where).length === TYPOS_PER_FILE) return [];
      const typo = typosOf(word).shift() as Typo;
      typos.push(typo);
      return [{ ...word, text: inCasing(casingOf(word.text), typo.wrong) }];
    }

    const inStrings = [...source.matchAll(MESSAGE)].flatMap(({ 2: message, indices }) => {
      const words = Array.from(message.matchAll(/(?<!\S)[A-Za-z]+(?=[.,:]?(?!\S))/g), ({ 0: text, index }) => {
        const start = (indices?.[2]?.[0] ?? 0) + index;
        return { text, start, end: start + text.length };
      });
      return misspell("string", words);
    });
    let text = applyReplacements(source, inStrings);
    // A name is misspelled at each of its uses, as it would be in code that runs.
    for (const name of new Set(Array.from(text.matchAll(DEFINED), (match) => match[1] ?? match[2] ?? match[3]))) {
      const misspelled = applyReplacements(name, misspell("identifier", partsOf(name)));
      const uses = new RegExp(String.raw`${COMMENT_OR_STRING.source}|\b${name}\b`, "gm");
      if (misspelled !== name) text = text.replace(uses, (found) => (found === name ? misspelled : found));
    }
    return { text, typos };
  };
}
