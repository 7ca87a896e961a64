import { diffArrays } from "diff";
import { editsBetween } from "../../core/channel/edit-distance.ts";

export const ERROR_TYPES = ["single-edit", "multi-edit", "split", "merge", "mixed"] as const;
export type ErrorType = (typeof ERROR_TYPES)[number];

/** Alignment takes memory in the square of the length. */
const LONGEST_SEQUENCE = 15_000;

/** Tokens of a source sequence and the tokens of a target that they become, by index. */
export interface Group {
  readonly source: number[];
  readonly target: number[];
  /** What went wrong if the source is a misspelling of the target; nothing if they are equal. */
  readonly error?: ErrorType;
}

/** The pairs of indices in a longest common subsequence of tokens. */
export function matchTokens(source: readonly string[], target: readonly string[]): [number, number][] {
  const pairs: [number, number][] = [];
  let [from, to] = [0, 0];
  for (const { count, added, removed } of diffArrays([...source], [...target])) {
    for (let index = 0; index < count && !added && !removed; index++) pairs.push([from + index, to + index]);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return pairs;
}

/** Cuts two token sequences at every space that survives the fewest character edits between them. */
export function groupTokens(source: readonly string[], target: readonly string[]): Group[] {
  const [sourceText, targetText] = [source.join(" "), target.join(" ")];
  if (sourceText !== targetText && Math.max(sourceText.length, targetText.length) > LONGEST_SEQUENCE) {
    throw new Error(`cannot align a line of more than ${LONGEST_SEQUENCE} characters; give one paragraph a line`);
  }
  const edits = sourceText === targetText ? [] : editsBetween(sourceText, targetText);
  const groups: Group[] = [];
  let open = { source: source.length > 0 ? [0] : [], target: target.length > 0 ? [0] : [], letters: 0 };
  let [sourceToken, targetToken, next] = [0, 0, 0];
  for (let position = 0; position <= sourceText.length; ) {
    const edit = edits[next]?.from === position ? edits[next++] : undefined;
    if (edit && sourceText.slice(edit.from, edit.to) === " ") open.source.push(++sourceToken);
    else if (edit && targetText.slice(edit.targetFrom, edit.targetTo) === " ") open.target.push(++targetToken);
    else if (edit) open.letters++;
    else if (position === sourceText.length || sourceText[position] === " ") {
      groups.push({
        source: open.source,
        target: open.target,
        error: errorOf(open.source.length - 1, open.target.length - 1, open.letters),
      });
      open = { source: [++sourceToken], target: [++targetToken], letters: 0 };
    }
    position = edit ? edit.to : position + 1;
  }
  return groups;
}

function errorOf(strayedSpaces: number, lostSpaces: number, letters: number): ErrorType | undefined {
  const spaces = Math.max(0, strayedSpaces) + Math.max(0, lostSpaces);
  if (spaces + letters === 0) return undefined;
  if (spaces === 0) return letters === 1 ? "single-edit" : "multi-edit";
  if (spaces > 1 || letters > 0) return "mixed";
  return strayedSpaces > 0 ? "split" : "merge";
}
