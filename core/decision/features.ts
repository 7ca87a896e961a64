// The inputs of the decision step. research/fitting/decision.ts says which may only raise or lower the odds of an error.
import { type Alternative, type Detection, UNSCORED } from "../corrector.ts";
import { useKey } from "../document/analysis.ts";
import type { DocumentWindow, ProseDocument } from "../document/document.ts";
import { TERM_USES } from "../document/vocabulary.ts";
import { casingOf, isCamelCase, isKnownMisspelling } from "../lexicon/casing.ts";
import { soundsAlike } from "../lexicon/english/word-index.ts";
import { withoutAccents } from "../lexicon/hunspell/accents.ts";
import { type Lexicon, UNSEEN_LOG_FREQUENCY } from "../lexicon/lexicon.ts";
import { WordFlag } from "../lexicon/word-flags.ts";
import { isWrittenAsName } from "../prose/words.ts";
import { SLIPS } from "../screen/slips.ts";
import type { Features } from "./decision-model.ts";

/** Stands in where the search found nothing worth scoring. */
const NO_ALTERNATIVE = { ...UNSCORED, text: "", score: -15, channelCost: 20, edits: 4, screenOdds: -15 };
/** More uses of an unlisted word say no more for it: a writer may always misspell a common word the same way. */
const MOST_UNLISTED_USES = 10;

const SLIP_FEATURES = Object.fromEntries(
  Object.keys(SLIPS).map((slip, _, all) => [
    slip,
    Object.fromEntries(all.map((one) => [`${one}Slip`, +(one === slip)])),
  ]),
);

/** One row for each alternative, best first, and at least one. */
export function featuresOf(detection: Detection, window: DocumentWindow, document: ProseDocument): Features[] {
  const { screen, slip, start, end, typed, opensSentence, logProbability } = detection;
  const { lexicon, request } = window;
  const [before, after] = [request.text.slice(Math.max(0, start - 20), start), request.text.slice(end, end + 3)];
  const statuses = typed.split(" ").map((word) => lexicon.statusOf(word));
  const alternatives = detection.alternatives.length > 0 ? detection.alternatives : [NO_ALTERNATIVE];
  const ofKind = (slip ? slipFeatures : spellingFeatures)(detection, window, document);
  const typedFrequency = rarest(typed, lexicon);
  const ofTyped = {
    unknown: +statuses.includes("unknown"),
    miscased: +statuses.includes("miscased"),
    opensSentence: +opensSentence,
    capitalNeighbours: +/\p{Lu}\p{L}* $/u.test(before) + +/^ \p{Lu}/u.test(after),
    capitalized: +(casingOf(typed) === "capitalized"),
    tied: +detection.tied,
    typedFrequency,
    surprise: Math.min(40, -logProbability),
    // Headings and list items leave out small words on purpose.
    inSentence: +/[.!?:]\W*(?: |$)/.test(request.text.slice(end)),
    besideCode: +(before.slice(-2) + after.slice(0, 2)).includes("`"),
    // As an abbreviation in a reference is.
    beforeStop: +/^\.(?:,| [^\p{Lu}])/u.test(after) + +/\p{Lu}\p{Ll}{0,5}\. $/u.test(before),
    rough: +Boolean(detection.isRough),
    screenMisspelled: screen?.misspelled ?? 0,
    screenSlip: screen?.slip ?? 0,
    screenNeighbours: screen?.neighbours ?? 0,
    screenTypoShare: Math.min(0.2, screen?.typoShare ?? 0),
  };

  return alternatives.map((alternative, rank) => {
    const { score, wordGain, followingGain, furtherGain } = alternative;
    const next = alternatives[rank === 0 ? 1 : 0];
    const screenOdds = screen ? (alternative.screenOdds ?? 0) : 0;
    const [entry, frequency] = [lexicon.findListed(alternative.text.toLowerCase()), rarest(alternative.text, lexicon)];
    const ofAlternative = {
      score,
      wordGain,
      followingGain,
      furtherGain,
      screenOdds,
      cappedScore: clamp(score, 6),
      margin: clamp(score - Math.max(detection.rivalScore > 0 ? detection.rivalScore : -15, next?.score ?? -15), 10),
      modelGain: wordGain + followingGain + furtherGain,
      expected: Math.max(-20, logProbability + wordGain),
      ngramGain: clamp(alternative.ngramGain, 30),
      screenedScore: screen ? clamp(score + screenOdds, 20) : 0,
      screenMargin: screen ? clamp(screenOdds - (next?.screenOdds ?? -15), 10) : 0,
      frequency,
      frequencyGain: frequency - typedFrequency,
      name: +(entry !== undefined && entry.capitals !== 0),
      growth: clamp(alternative.text.length - typed.length, 3),
    };
    // Spreading so many keys would take several times as long.
    return Object.assign(ofKind(alternative), ofTyped, ofAlternative);
  });
}

function spellingFeatures(
  detection: Detection,
  { lexicon, placed }: DocumentWindow,
  document: ProseDocument,
): (alternative: Alternative) => Features {
  const { screen, start, end, opensSentence, logProbability, rivalScore } = detection;
  const [typed, casing] = [detection.typed.toLowerCase(), casingOf(detection.typed)];
  const statuses = detection.typed.split(" ").map((word) => lexicon.statusOf(word));
  const isUnlisted = statuses.some((status) => status !== "known");
  const mostUses = isUnlisted ? MOST_UNLISTED_USES : Infinity;
  const usesOf = (text: string): number =>
    Math.min(mostUses, ...text.split(" ").map((word) => document.uses.of(useKey(word))));
  const isTechnical = lexicon.find(typed)?.flags === WordFlag.technical;
  const ofTyped = {
    derived: +statuses.includes("derived"),
    compound: +(isUnlisted && lexicon.isCompound(typed)),
    technical: +isTechnical,
    knownMisspelling: +isKnownMisspelling(lexicon, detection.typed),
    packages: Math.log1p(isUnlisted ? (lexicon.packagesWith?.(typed) ?? 0) : 0),
    nameLike: +(casing === "capitalized" && isWrittenAsName({ text: detection.typed, opensSentence })),
    inTitleCase: +(placed.text.slice(start, end) !== detection.typed),
    capitalizesNouns: +Boolean(lexicon.capitalizesNouns),
    upper: +(casing === "upper"),
    mixed: +(casing === "mixed"),
    camel: +isCamelCase(lexicon, detection.typed),
    length: Math.min(14, typed.length),
    oddness: statuses[0] === "unknown" && casing === "lower" ? Math.min(40, -logProbability) : 0,
    // How often a common word recurs says more about the document's length than about this use.
    typedUses:
      isUnlisted || isTechnical || rarest(typed, lexicon) < -13
        ? Math.log1p(Math.min(20, usesOf(typed))) - Math.LN2
        : 0,
    rivalScore: Math.min(25, rivalScore),
  };
  return ({ text: cased, channelCost, edits, confusion, screenOdds = 0 }) => {
    const text = cased.toLowerCase();
    const [entry, words] = [lexicon.findListed(text), text.split(" ")];
    // The user's and the project's words count as the document's own. And a common word may be lacking only
    // because the writer always misspells it.
    const expectedUses = entry && isUnlisted ? Math.floor(document.wordCount * Math.exp(entry.logFrequency)) : 0;
    const uses = Math.max(usesOf(text), !entry && text !== "" ? TERM_USES : Math.min(mostUses, expectedUses));
    return Object.assign(
      {
        channelCost,
        edits,
        confusion,
        screenMeant: screen ? screenOdds - screen.misspelled : 0,
        editShare: edits / typed.length,
        knownCorrection: +isKnownMisspelling(lexicon, detection.typed, text),
        soundsAlike: +soundsAlike(typed, text),
        dropsAccents: +(typed !== text && withoutAccents(typed) === text),
        capital: +(text[0] !== cased[0]),
        uses: Math.log1p(Math.min(TERM_USES, uses)),
        usesGain:
          rarest(text, lexicon) < -13 || usesOf(typed) > 1 ? clamp(Math.log((1 + uses) / (1 + usesOf(typed))), 3) : 0,
        term: +(text !== "" && words.length === 1 && !entry),
        splits: +(words.length > statuses.length),
        merges: +(statuses.length > 1),
        recased: +(text !== "" && (typed[0] === detection.typed[0]) !== (text[0] === cased[0])),
        sameStart: +(text[0] === typed[0]),
        sameLetters: +(letterSet(text) === letterSet(typed)),
        endingOnly: +(text.startsWith(typed) || typed.startsWith(text) || text.slice(0, -1) === typed.slice(0, -1)),
        plural: +(text === `${typed}s` || typed === `${text}s`),
      },
      ofTyped,
    );
  };
}

function slipFeatures(
  { slip = "", typed, start, end, opensSentence }: Detection,
  { lexicon, request: { text } }: DocumentWindow,
  { uses }: ProseDocument,
): (alternative: Alternative) => Features {
  const { kind } = SLIPS[slip];
  // One small word says nothing of a document's usage, but with its neighbours it does.
  const [before, after] =
    kind === "grammar"
      ? [/[\p{L}']+ $/u.exec(text.slice(0, start))?.[0] ?? "", /^ [\p{L}']+/u.exec(text.slice(end))?.[0] ?? ""]
      : ["", ""];
  const usesOf = (words: string): number =>
    kind === "capital" && opensSentence ? 0 : uses.ofPhrase(before + words + after, kind === "capital");
  const ofTyped = {
    opensWindow: +(start === 0),
    windowLength: Math.log(text.length),
    typedUses: Math.log1p(Math.min(10, Math.max(0, usesOf(typed) - 1))),
  };
  return (alternative) => {
    const [words, others] = [typed, alternative.text].map((one) => one.toLowerCase().split(" "));
    const changed = [...words, ...others].find((word) => words.includes(word) !== others.includes(word));
    return Object.assign(
      {
        uses: Math.log1p(Math.min(10, usesOf(alternative.text))),
        words: words.length,
        changedFrequency: rarest(changed ?? typed, lexicon),
        changesArticle: +/^(?:the|an?)$/.test(changed ?? ""),
      },
      ofTyped,
      SLIP_FEATURES[slip],
    );
  };
}

function rarest(text: string, lexicon: Lexicon): number {
  const words = text.toLowerCase().split(/[ -]/);
  return Math.min(...words.map((word) => lexicon.find(word)?.logFrequency ?? UNSEEN_LOG_FREQUENCY - 1));
}

/** Equal for words that differ only by order, doubling, spaces and apostrophes. */
function letterSet(text: string): string {
  return [...new Set(text.replace(/[ ']/g, ""))].sort().join("");
}

function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}
