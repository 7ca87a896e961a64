import { embeddedLexicon } from "../../models/embedded/embedded.ts";
import { type Evaluation, evaluate, type Sequence } from "./metrics.ts";

/** Scores parallel lines. A misspelling is a real word if the lexicon lists it. */
export function evaluateLines(lines: Record<keyof Sequence, readonly string[]>, ignoreCase: boolean): Evaluation {
  const fold = (line: string): string => (ignoreCase ? line.toLowerCase() : line).normalize("NFC");
  const sequences = lines.corrupt.map((corrupt, index) => ({
    corrupt: fold(corrupt),
    correct: fold(lines.correct[index]),
    predicted: fold(lines.predicted[index]),
  }));
  return evaluate(sequences, (word) => embeddedLexicon().findListed(word.toLowerCase()) !== undefined);
}
