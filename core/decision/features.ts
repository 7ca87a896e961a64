// The inputs of the decision step. research/fitting/decision.ts says which may only raise or lower the odds of an error.
import { type Detection, UNSCORED } from "../corrector.ts";
import { useKey } from "../document/analysis.ts";
import { type DocumentWindow, type ProseDocument, TERM_USES } from "../document/document.ts";
import { casingOf, isCamelCase, isKnownMisspelling } from "../lexicon/casing.ts";
import { soundKeys } from "../lexicon/english/word-index.ts";
import { UNSEEN_LOG_FREQUENCY } from "../lexicon/lexicon.ts";
import { WordFlag } from "../lexicon/word-flags.ts";
import type { Features } from "./decision-model.ts";

/** Stands in where the search found nothing worth scoring. */
const NO_ALTERNATIVE = { ...UNSCORED, text: "", score: -15, channelCost: 20, edits: 4, screenOdds: -15 };

/** One row for each alternative, best first, and at least one. */
export function featuresOf(detection: Detection, window: DocumentWindow, document: ProseDocument): Features[] {
  const { screen, slip, start, end, opensSentence, logProbability, rivalScore } = detection;
  const { lexicon, request } = window;
  const [typed, casing] = [detection.typed.toLowerCase(), casingOf(detection.typed)];
  const statuses = detection.typed.split(" ").map((word) => lexicon.statusOf(word));
  const rarest = (text: string): number =>
    Math.min(...text.split(" ").map((word) => lexicon.find(word)?.logFrequency ?? UNSEEN_LOG_FREQUENCY - 1));
  const usesOf = (text: string): number =>
    Math.min(...text.split(" ").map((word) => document.uses.get(useKey(word)) ?? 0));
  const isUnlisted = statuses.some((status) => status !== "known");
  const isTechnical = lexicon.find(typed)?.flags === WordFlag.technical;
  const [typedFrequency, surprise] = [rarest(typed), Math.min(40, -logProbability)];
  const [before, after] = [request.text.slice(Math.max(0, start - 20), start), request.text.slice(end, end + 2)];
  const sounds = soundKeys(typed);
  const alternatives = detection.alternatives.length > 0 ? detection.alternatives : [NO_ALTERNATIVE];

  return alternatives.map((alternative, rank) => {
    const { score, wordGain, followingGain, furtherGain, channelCost, edits, confusion } = alternative;
    const text = alternative.text.toLowerCase();
    const [entry, words] = [lexicon.findListed(text), text.split(" ")];
    const next = alternatives[rank === 0 ? 1 : 0];
    const screenOdds = screen ? (alternative.screenOdds ?? 0) : 0;
    // The user's and the project's words count as the document's own.
    const uses = Math.max(usesOf(text), !entry && text !== "" && !slip ? TERM_USES : 0);
    const changed = [...typed.split(" "), ...words].find(
      (word) => words.includes(word) !== typed.split(" ").includes(word),
    );
    return {
      // Of the typed text.
      unknown: +statuses.includes("unknown"),
      derived: +statuses.includes("derived"),
      miscased: +statuses.includes("miscased"),
      compound: +(isUnlisted && lexicon.isCompound(typed)),
      technical: +isTechnical,
      knownMisspelling: +isKnownMisspelling(lexicon, detection.typed),
      packages: Math.log1p(isUnlisted ? (lexicon.packagesWith?.(typed) ?? 0) : 0),
      opensSentence: +opensSentence,
      capitalNeighbours: +/\p{Lu}\p{L}* $/u.test(before) + +/^ \p{Lu}/u.test(after),
      capitalized: +(casing === "capitalized"),
      nameLike: +(casing === "capitalized" && !opensSentence),
      capitalizesNouns: +Boolean(lexicon.capitalizesNouns),
      upper: +(casing === "upper"),
      mixed: +(casing === "mixed"),
      camel: +isCamelCase(lexicon, detection.typed),
      tied: +detection.tied,
      length: Math.min(14, typed.length),
      typedFrequency,
      surprise,
      oddness: statuses[0] === "unknown" && casing === "lower" ? surprise : 0,
      // How often a common word recurs says more about the document's length than about this use.
      typedUses:
        isUnlisted || isTechnical || typedFrequency < -13 ? Math.log1p(Math.min(20, usesOf(typed))) - Math.LN2 : 0,
      rivalScore: Math.min(25, rivalScore),
      noiseLevel: document.noiseLevel,
      // Headings and list items leave out small words on purpose.
      inSentence: +/[.!?:]\W*(?: |$)/.test(request.text.slice(end)),
      besideCode: +(before.slice(-2) + after).includes("`"),
      screenMisspelled: screen?.misspelled ?? 0,
      screenSlip: screen?.slip ?? 0,
      screenNeighbours: screen?.neighbours ?? 0,
      // Of the alternative.
      score,
      wordGain,
      followingGain,
      furtherGain,
      channelCost,
      edits,
      confusion,
      screenOdds,
      cappedScore: clamp(score, 6),
      margin: clamp(score - Math.max(rivalScore > 0 ? rivalScore : -15, next?.score ?? -15), 10),
      modelGain: wordGain + followingGain + furtherGain,
      expected: Math.max(-20, logProbability + wordGain),
      ngramGain: clamp(alternative.ngramGain, 30),
      screenedScore: screen ? clamp(score + screenOdds, 20) : 0,
      screenMeant: screen && !slip ? screenOdds - screen.misspelled : 0,
      screenMargin: screen ? clamp(screenOdds - (next?.screenOdds ?? -15), 10) : 0,
      editShare: edits / typed.length,
      knownCorrection: +isKnownMisspelling(lexicon, detection.typed, text),
      soundsAlike: +[...soundKeys(text)].some((key) => sounds.has(key)),
      capital: +(text[0] !== alternative.text[0]),
      frequency: rarest(text),
      frequencyGain: rarest(text) - typedFrequency,
      uses: Math.log1p(Math.min(TERM_USES, uses)),
      usesGain: rarest(text) < -13 || usesOf(typed) > 1 ? clamp(Math.log((1 + uses) / (1 + usesOf(typed))), 3) : 0,
      term: +(text !== "" && words.length === 1 && !entry),
      name: +(entry !== undefined && entry.capitals !== 0),
      splits: +(words.length > statuses.length),
      merges: +(statuses.length > 1),
      recased: +(text !== "" && (typed[0] === detection.typed[0]) !== (text[0] === alternative.text[0])),
      sameStart: +(text[0] === typed[0]),
      sameLetters: +(letterSet(text) === letterSet(typed)),
      endingOnly: +(text.startsWith(typed) || typed.startsWith(text) || text.slice(0, -1) === typed.slice(0, -1)),
      plural: +(text === `${typed}s` || typed === `${text}s`),
      growth: clamp(text.length - typed.length, 3),
      // Of a slip.
      slip: +Boolean(slip),
      doubled: +(slip === "doubled"),
      missing: +(slip === "missing"),
      extra: +(slip === "extra"),
      form: +(slip === "form"),
      swapped: +(slip === "swapped"),
      article: +(slip === "article"),
      slipWordFrequency: slip ? rarest(changed ?? text) : 0,
    };
  });
}

/** Equal for words that differ only by order, doubling, spaces and apostrophes. */
function letterSet(text: string): string {
  return [...new Set(text.replace(/[ ']/g, ""))].sort().join("");
}

function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}
