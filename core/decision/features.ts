import type { Alternative, Detection } from "../corrector.ts";
import { useKey } from "../document/analysis.ts";
import type { DocumentTraits } from "../document/document.ts";
import { casingOf, isCamelCase } from "../lexicon/casing.ts";
import { soundKeys } from "../lexicon/english/word-index.ts";
import { type Lexicon, UNSEEN_LOG_FREQUENCY } from "../lexicon/lexicon.ts";
import { WordFlag } from "../lexicon/word-flags.ts";

/** The inputs of the decision step. 1 or -1 says which way alone a feature may move the odds of an error; 0 leaves it free. */
export const FEATURE_TRENDS = {
  // Of the typed text.
  unknown: 1,
  derived: 0,
  miscased: 0,
  compound: 0,
  technical: 0,
  knownMisspelling: 1,
  opensSentence: 0,
  capitalNeighbours: 0,
  capitalized: 0,
  nameLike: -1,
  upper: 0,
  mixed: 0,
  camel: -1,
  tied: 0,
  length: 0,
  typedFrequency: 0,
  surprise: 0,
  oddness: 1,
  typedUses: -1,
  rivalScore: -1,
  noiseLevel: 1,
  // Of an alternative.
  score: 1,
  cappedScore: 1,
  margin: 1,
  modelGain: 1,
  wordGain: 1,
  expected: 1,
  followingGain: 1,
  furtherGain: 1,
  ngramGain: 1,
  channelCost: -1,
  edits: 0,
  editShare: 0,
  confusion: 1,
  knownCorrection: 1,
  soundsAlike: 0,
  capital: 0,
  frequency: 0,
  frequencyGain: 0,
  uses: 1,
  term: 0,
  name: 0,
  splits: 0,
  merges: 0,
  recased: 0,
  sameStart: 0,
  sameLetters: 0,
  endingOnly: 0,
  growth: 0,
  // From the screen. Model folders store weights by position, so new features go last.
  screenOdds: 1,
  screenedScore: 1,
  screenMisspelled: 0,
  screenSlip: 0,
  screenNeighbours: 0,
  // Of a slip.
  doubled: 0,
  missing: 0,
  extra: 0,
  form: 0,
  article: 0,
  slipWordFrequency: 0,
  inSentence: 1,
  besideCode: 0,
} as const;

export type FeatureName = keyof typeof FEATURE_TRENDS;
export const FEATURE_NAMES = Object.keys(FEATURE_TRENDS) as FeatureName[];
/** In the order of `FEATURE_NAMES`. */
export type Features = Float64Array;

const FEATURE_INDEX: Record<string, number> = Object.fromEntries(FEATURE_NAMES.map((name, index) => [name, index]));

/** Stands in where the search found nothing worth scoring. */
const NO_ALTERNATIVE: Alternative = {
  text: "",
  score: -15,
  channelCost: 20,
  edits: 4,
  confusion: 0,
  wordGain: 0,
  followingGain: 0,
  furtherGain: 0,
  ngramGain: 0,
};

/** One row for each alternative, best first, and at least one. */
export function featuresOf(
  detection: Detection,
  windowText: string,
  document: Pick<DocumentTraits, "uses" | "noiseLevel">,
  lexicon: Lexicon,
): Features[] {
  const { screen, slip } = detection;
  const typed = detection.typed.toLowerCase();
  const typedWords = detection.typed.split(" ");
  const statuses = typedWords.map((word) => lexicon.statusOf(word));
  const casing = casingOf(detection.typed);
  const rarest = (text: string): number =>
    Math.min(...text.split(" ").map((word) => lexicon.find(word)?.logFrequency ?? UNSEEN_LOG_FREQUENCY - 1));
  const logUses = (text: string): number =>
    Math.log1p(Math.min(20, ...text.split(" ").map((word) => document.uses.get(useKey(word)) ?? 0)));
  const isUnlisted = statuses.some((status) => status !== "known");
  const isTechnical = lexicon.find(typed)?.flags === WordFlag.technical;
  const ofTyped = {
    unknown: +statuses.includes("unknown"),
    derived: +statuses.includes("derived"),
    miscased: +statuses.includes("miscased"),
    compound: +(isUnlisted && lexicon.isCompound(typed)),
    technical: +isTechnical,
    knownMisspelling: +lexicon.isMisspelling(typed),
    opensSentence: +detection.opensSentence,
    capitalNeighbours:
      +/\p{Lu}\p{L}* $/u.test(windowText.slice(Math.max(0, detection.start - 20), detection.start)) +
      +/^ \p{Lu}/u.test(windowText.slice(detection.end, detection.end + 2)),
    capitalized: +(casing === "capitalized"),
    nameLike: +(casing === "capitalized" && !detection.opensSentence),
    upper: +(casing === "upper"),
    mixed: +(casing === "mixed"),
    camel: +isCamelCase(lexicon, detection.typed),
    tied: +detection.tied,
    length: Math.min(14, typed.length),
    typedFrequency: rarest(typed),
    surprise: Math.min(40, -detection.logProbability),
    oddness: statuses[0] === "unknown" && casing === "lower" ? Math.min(40, -detection.logProbability) : 0,
    // How often a listed word recurs says more about the document's length than about this use.
    typedUses: isUnlisted || rarest(typed) < -13 || isTechnical ? logUses(typed) - Math.LN2 : 0,
    rivalScore: Math.min(25, detection.rivalScore),
    noiseLevel: document.noiseLevel,
    screenMisspelled: screen?.misspelled ?? 0,
    screenSlip: screen?.slip ?? 0,
    screenNeighbours: screen?.neighbours ?? 0,
    doubled: +(slip === "doubled"),
    missing: +(slip === "missing"),
    extra: +(slip === "extra"),
    form: +(slip === "form"),
    article: +(slip === "article"),
    // Headings and list items leave out small words on purpose.
    inSentence: +/[.!?:]\W*(?: |$)/.test(windowText.slice(detection.end)),
    besideCode: +windowText.slice(Math.max(0, detection.start - 2), detection.end + 2).includes("`"),
  };

  const sounds = soundKeys(typed);
  const alternatives = detection.alternatives.length > 0 ? detection.alternatives : [NO_ALTERNATIVE];
  return alternatives.map((alternative, rank) => {
    const text = alternative.text.toLowerCase();
    const words = text.split(" ").length;
    const entry = lexicon.findListed(text);
    const nextBest = Math.max(
      detection.rivalScore > 0 ? detection.rivalScore : -15,
      alternatives[rank === 0 ? 1 : 0]?.score ?? -15,
    );
    const screenOdds = alternative.screenOdds ?? (slip ? 0 : (screen?.misspelled ?? 0));
    return toFeatures(ofTyped, {
      screenOdds,
      screenedScore: screen ? clamp(alternative.score + screenOdds, 20) : 0,
      slipWordFrequency: slip ? rarest(changedWord(typed, text)) : 0,
      score: alternative.score,
      cappedScore: clamp(alternative.score, 6),
      margin: clamp(alternative.score - nextBest, 10),
      modelGain: alternative.wordGain + alternative.followingGain + alternative.furtherGain,
      wordGain: alternative.wordGain,
      expected: Math.max(-20, detection.logProbability + alternative.wordGain),
      followingGain: alternative.followingGain,
      furtherGain: alternative.furtherGain,
      ngramGain: clamp(alternative.ngramGain, 30),
      channelCost: alternative.channelCost,
      edits: alternative.edits,
      editShare: alternative.edits / typed.length,
      confusion: alternative.confusion,
      knownCorrection: +lexicon.isMisspelling(typed, text),
      soundsAlike: +[...soundKeys(text)].some((key) => sounds.has(key)),
      capital: +(text[0] !== alternative.text[0]),
      frequency: rarest(text),
      frequencyGain: rarest(text) - ofTyped.typedFrequency,
      uses: Math.min(logUses(text), Math.log(4)),
      term: +(text !== "" && words === 1 && !entry),
      name: +(entry !== undefined && entry.capitals !== 0),
      splits: +(words > typedWords.length),
      merges: +(typedWords.length > 1),
      recased: +(text !== "" && (typed[0] === detection.typed[0]) !== (text[0] === alternative.text[0])),
      sameStart: +(text[0] === typed[0]),
      sameLetters: +(letterSet(text) === letterSet(typed)),
      endingOnly: +(text.startsWith(typed) || typed.startsWith(text) || text.slice(0, -1) === typed.slice(0, -1)),
      growth: clamp(text.length - typed.length, 3),
    });
  });
}

function toFeatures<Typed extends Partial<Record<FeatureName, number>>>(
  ofTyped: Typed,
  ofAlternative: Record<Exclude<FeatureName, keyof Typed>, number>,
): Features {
  const features = new Float64Array(FEATURE_NAMES.length);
  for (const values of [ofTyped, ofAlternative]) {
    for (const name in values) features[FEATURE_INDEX[name]] = (values as Record<string, number>)[name];
  }
  return features;
}

/** The word that a repair adds, drops or writes. */
function changedWord(typed: string, repaired: string): string {
  const [shorter, longer] = typed.includes(" ") ? [repaired, typed] : [typed, repaired];
  return longer.split(" ").find((word) => word !== shorter) ?? shorter;
}

/** Equal for words that differ only by order, doubling, spaces and apostrophes. */
function letterSet(text: string): string {
  return [...new Set(text.replace(/[ ']/g, ""))].sort().join("");
}

function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}
