import { memoized } from "../helpers/memo.ts";
import type { Entry, Lexicon } from "./lexicon.ts";
import { WordFlag } from "./word-flags.ts";

/** The two that have a dictionary. */
export type MainDialect = "american" | "british";
export type Dialect = MainDialect | "canadian" | "australian" | "oxford";

/**
 * For each dialect, the differences in which it insists on the spelling of either main one, as a pattern of their
 * American side. In the others it allows both.
 */
const REQUIRED_SPELLINGS: Record<Dialect, Partial<Record<MainDialect, RegExp>>> = {
  american: { american: /./ },
  british: { british: /./ },
  canadian: { american: /^(?:iz|yz|tire|num)/, british: /^(?:or|[tbvg]er|ense|led|ling|l[eo]r|lous|check|gray|log)/ },
  australian: { british: /^(?!gram)/ },
  oxford: { american: /^iz/, british: /^(?!iz)/ },
};

/** What stands before an ending that is not a word's first syllable. It tells "honored" from "pored", and "dialed" from "filed". */
const LATER_SYLLABLE = "[aeiouy].*";
/** The regular differences, American first, by the pattern of what must stand before them. `$` is the end of the word. */
const DIFFERENCES = Object.entries({
  "": `iz:is yz:ys actice:actise acticing:actising log$:logue logs$:logues llment:lment llful:lful em:aem ed:aed eo:aeo
    es:aes ev:aev gment:gement gram$:gramme grams$:grammes gray:grey check:cheque skep:scep tire$:tyre tires$:tyres
    story:storey mold:mould dreamed:dreamt inq:enq num:nium artif:artef cozy:cosy cozi:cosi fetu:foetu feta:foeta feti:foeti`,
  [LATER_SYLLABLE]:
    "or$:our ors$:ours ored:oured oring:ouring ora:oura ori:ouri orh:ourh orf:ourf orl:ourl fill$:fil roll$:rol till$:til",
  [`${LATER_SYLLABLE}(?:[aeou]|[^f]i)`]: "led$:lled ling:lling ler:ller lor:llor lous:llous",
  "cen|thea|me|li|lus|spec|scep|mi|ni|ti|accou|goi|reconnoi|saltpe": "ter:tre",
  "cen|scep|mi": "tered:tred",
  "fi|cali|sa|som": "ber:bre",
  "lou|mano?eu": "ver:vre",
  mea: "ger:gre",
  "def|off|lic|pret": "ense:ence",
  "^": "es:oes",
  "man|rrh|pn": "eu:oeu ea:oea",
  "^a|bin": "ging:geing",
  "di|mollu": "sk$:sc sks$:scs",
  "bu|lea": "rned$:rnt",
  "sp[ei]|sme|dwe": "lled$:lt",
  "(?<!^(?:a|re|co|s|ste)?)": "ward$:wards",
}).flatMap(([before, pairs]) =>
  pairs
    .split(/\s+/)
    .map((pair) => pair.split(":"))
    .map(([american, british]) => ({
      before: new RegExp(`(?:${before})$`),
      american,
      british: american.endsWith("$") ? `${british}$` : british,
    })),
);
const SHORTEST_SHARED_TWIN = 4;
const britishForms = memoized(20_000, (word) => formsIn("british", word));

/** The dialect that alone lists a word. */
export function dialectOf(entry: Entry | undefined): MainDialect | undefined {
  const flags = (entry?.flags ?? 0) & (WordFlag.american | WordFlag.british);
  if (flags === WordFlag.american) return "american";
  return flags === WordFlag.british ? "british" : undefined;
}

/** How a dialect spells a word that only one dictionary has, if otherwise. */
export function respell(lexicon: Lexicon, word: string, dialect: Dialect): Entry | undefined {
  return twinIn(lexicon, word, dialect, (side) => dialectOf(lexicon.findListed(word)) !== side);
}

/** Whether two words are the same but for a regular difference between the dialects. */
export function areDialectTwins(a: Entry, b: Entry): boolean {
  if (a.word[0] !== b.word[0] && !dialectOf(a)) return false;
  // Both dictionaries list many pairs, such as "disk" and "disc". Short lookalikes, such as "for" and "four", are not pairs.
  if (!dialectOf(a) && !dialectOf(b) && Math.min(a.word.length, b.word.length) < SHORTEST_SHARED_TWIN) return false;
  return britishForms(a.word).includes(b.word) || britishForms(b.word).includes(a.word);
}

/** The dialect that a word gives away, because the other spells it differently. */
export function dialectShownBy(lexicon: Lexicon, word: string): MainDialect | undefined {
  if (strictSpelling(lexicon, word, "british")) return "american";
  return strictSpelling(lexicon, word, "american") ? "british" : undefined;
}

/** How a word must be spelled where only one dialect is allowed, if not as it is. */
export function strictSpelling(lexicon: Lexicon, word: string, dialect: Dialect): Entry | undefined {
  const entry = word.length >= SHORTEST_SHARED_TWIN ? lexicon.findListed(word) : undefined;
  if (entry?.capitals !== 0) return undefined;
  const only = (form: string): MainDialect | undefined => dialectOf(lexicon.findListed(form));
  // The British dictionary has both -ise and -ize, and lacks the American twin of "colourise".
  const inIze = word.replace(/is(?=[eia][a-z]*$)/, "iz");
  const isMixed = dialect === "canadian" || dialect === "oxford";
  if (isMixed && inIze !== word && only(word) === "british" && only(inIze) === "british")
    return lexicon.findListed(inIze);
  if (dialectOf(entry)) return respell(lexicon, word, dialect);
  // The American dictionary lets in "honour" and the British one "center", so the twin and the plural are looked up too.
  if (!/.{3}ou?r|[bt](?:re|er)s?$|ell?(?:ed|ing)$|.{3}iz/.test(word)) return undefined;
  return twinIn(lexicon, word, dialect, (side, twin) => {
    const [american, british] = side === "american" ? [twin, word] : [word, twin];
    if (dialect === "australian" && american.replace("iz", "is") === british) return only(british) === "british";
    const isApart =
      only(american) === "american" ||
      only(`${american}s`) === "american" ||
      (/our/.test(british) && only(british) === "british");
    return (
      isApart &&
      /.{3}our|[bt]res?$|.{3}ell(?:ed|ing)$/.test(british) &&
      american.includes("iz") === british.includes("iz")
    );
  });
}

/** A listed form of a word that differs from it in a way that a dialect insists on, and that passes a test. */
function twinIn(
  lexicon: Lexicon,
  word: string,
  dialect: Dialect,
  passes: (side: MainDialect, twin: string) => boolean,
): Entry | undefined {
  return (["american", "british"] as const)
    .flatMap((side) => {
      const differences = REQUIRED_SPELLINGS[dialect][side];
      return (differences ? formsIn(side, word, differences) : [])
        .flatMap((form) => lexicon.findListed(form) ?? [])
        .filter((twin) => twin.flags & WordFlag[side] && passes(side, twin.word));
    })
    .at(0);
}

/** Every way to apply one difference, whether or not it makes a word. */
function formsIn(dialect: MainDialect, word: string, among?: RegExp): string[] {
  const marked = `${word}$`;
  const forms: string[] = [];
  for (const difference of DIFFERENCES) {
    const from = difference[dialect === "american" ? "british" : "american"];
    for (let at = marked.indexOf(from); at >= 0; at = marked.indexOf(from, at + 1)) {
      if (difference.before.test(word.slice(0, at)) && (among?.test(difference.american) ?? true))
        forms.push((marked.slice(0, at) + difference[dialect] + marked.slice(at + from.length)).slice(0, -1));
    }
  }
  return forms;
}
