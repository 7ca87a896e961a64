import { readerOf } from "../../api/engine/check-document.ts";
import { formatOfLanguage } from "../../core/prose/formats.ts";
import { findWords } from "../../core/prose/words.ts";

export function readerFor(languageId: string) {
  const format = formatOfLanguage(languageId);
  if (!format) throw new Error(`no format has the id ${languageId}`);
  return readerOf(format);
}

/** The words that are open to correction, cut from the source by their offsets, with a bar between paragraphs. */
export async function wordsOf(languageId: string, source: string, options = {}) {
  return (await readerFor(languageId))(source, options)
    .paragraphs.map((paragraph) =>
      findWords(paragraph)
        .map((word) => paragraph.toSource(word))
        .map(({ start, end }) => source.slice(start, end))
        .join(" "),
    )
    .filter((words) => words !== "")
    .join(" | ");
}
