// SubRip and WebVTT: the text of each cue, below the line with its times.
import { ENTITY, inlineReader } from "../inline.ts";
import { blankOr, isBlank, linesIn, nextLine } from "../lines.ts";
import { proseReader, type Reader } from "../prose.ts";

const TIMES = /^\s*[\d:.,]+\s*-->/;
const WITHOUT_CUE = /^(?:WEBVTT|NOTE|STYLE|REGION)\b/;
const SENTENCE_END = /[.!?…♪\])]["'”’]?(?:<\/\w+>|\s)*$/;
const LONGEST_SENTENCE = 800;
const readCue = inlineReader([
  [/<\/?[\w:.]+(?:\s[^<>]{0,200})?>|\{\\[^{}]{0,100}\}/, "hidden"],
  // A dash or a name in capitals brings in another speaker.
  [/^(?:- ?|\p{Lu}[\p{Lu} ]{1,30}: )/mu, "break"],
  ENTITY,
]);

/** A sentence that runs over several cues is read as one, but no fix joins words across them. */
export const readSubtitles: Reader = proseReader(function* (prose, source) {
  const lines = linesIn(source);
  for (let index = 0, next = 1; index < lines.length; index = next, next = index + 1) {
    const first = lines[index];
    const isCue = TIMES.test(first.text);
    // The line before the times is the cue's number or name.
    if (isBlank(first) || (!isCue && TIMES.test(lines[next]?.text ?? ""))) continue;
    next = nextLine(lines, next, blankOr(TIMES));
    const { end } = lines[next - 1];
    if (isCue && next > index + 1) {
      prose.paragraph.addSpace(first.start, first.end, true);
      readCue(prose, lines[index + 1].start, end);
      // Captions that a machine made have no full stops.
      if (SENTENCE_END.test(source.slice(first.end, end)) || prose.paragraph.text.length > LONGEST_SENTENCE)
        prose.endParagraph();
    } else if (first.text.startsWith("NOTE")) prose.comments.push({ start: first.start + "NOTE".length, end });
    else if (!isCue && !WITHOUT_CUE.test(first.text)) prose.reportUnread(first.start);
    yield;
  }
});
