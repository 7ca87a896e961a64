import { wordsIn } from "../../core/rules.ts";
import { appendLines, LINE_ENDING, readOrEmpty } from "../files/line-file.ts";

export function parseWordList(text: string): string[] {
  return text.split(LINE_ENDING).flatMap((line) => wordsIn(line.replace(/(?:^|\s)#.*/, "")));
}

export function addWord(path: string, word: string): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}'’.-]*$/u.test(word)) throw new Error(`${JSON.stringify(word)} is not a word`);
  const listed = new Set(parseWordList(readOrEmpty(path).text.toLowerCase()));
  if (!wordsIn(word.toLowerCase()).every((part) => listed.has(part))) appendLines(path, [word]);
}
