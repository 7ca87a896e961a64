// The dictionaries cannot say which words always take a capital: they list "english" for a spin in billiards, and only
// "Linux" where half of all writers put "linux". So these are the days, months, peoples and places that are no other word.
const WORDS = `monday tuesday wednesday thursday friday saturday sunday christmas
  january february april june july september october november december
  english spanish german italian portuguese dutch russian chinese japanese korean arabic hebrew hindi greek swedish
  norwegian finnish hungarian czech romanian ukrainian vietnamese indonesian persian irish scottish british american
  canadian mexican brazilian australian european african asian egyptian israeli pakistani indian
  europe africa asia america australia antarctica england scotland ireland britain france germany spain italy portugal
  netherlands belgium switzerland austria sweden norway denmark finland poland russia ukraine greece canada mexico
  argentina india pakistan korea vietnam indonesia egypt nigeria kenya israel`.split(/\s+/);

/** "French" is one too, but for the things that are named after it. */
const FRENCH = "french(?! (?:fr[iy]|door|window|horn|toast|press|bean|kiss|braid))";
const PROPER_NOUN = new RegExp(String.raw`\b(?:${WORDS.join("|")}|${FRENCH})s?\b`, "g");

/** Where such words begin, of those that a text has in lower case. */
export function properNounsIn(text: string): number[] {
  return Array.from(text.matchAll(PROPER_NOUN), ({ index }) => index);
}
