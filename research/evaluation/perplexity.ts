import type { LanguageModel } from "../../core/language-model.ts";

/** Per word, a run of text between spaces, so that models with different vocabularies compare. Each window's end counts. */
export async function perplexityOf(
  model: LanguageModel,
  windows: AsyncIterable<string> | Iterable<string>,
): Promise<{ perplexity: number; words: number }> {
  let [total, words] = [0, 0];
  for await (const text of windows) {
    total += (await model.read(text, [])).logProbability(0, text.length + 1);
    words += text.split(" ").length;
  }
  return { perplexity: Math.exp(-total / words), words };
}
