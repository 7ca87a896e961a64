import { wordsIn } from "../../core/preferences.ts";
import { appendLines, readOrEmpty } from "../files/line-file.ts";
import type { Layer } from "./layer.ts";
import type { ProjectFiles } from "./project-files.ts";

/** A list's entries without its comments. A Hunspell dictionary has flags after a slash, and fields after a tab. */
export function listedText(text: string, path: string): string {
  return text.replace(/\.dic$/i.test(path) ? /(?:^#|[/\t]| #| \w\w:).*/gm : /(?<!\S)#.*/g, "");
}

export function listLayer(files: ProjectFiles, file: string): Layer {
  return { words: files.read(file, (text) => ({ text: listedText(text, file), file, isOurs: !/\.dic$/i.test(file) })) };
}

export function addWord(path: string, word: string): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}'’.-]*$/u.test(word)) throw new Error(`${JSON.stringify(word)} is not a word`);
  const listed = new Set(wordsIn(listedText(readOrEmpty(path).text, path).toLowerCase()));
  if (!wordsIn(word.toLowerCase()).every((part) => listed.has(part))) appendLines(path, [word]);
}
