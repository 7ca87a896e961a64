import type { Correction } from "../corrector.ts";
import type { DocumentTraits } from "../document/document.ts";
import type { Flag } from "../finding.ts";

interface Decided {
  readonly circumstances: readonly unknown[];
  /** The counts of words that the decision asked for. */
  readonly uses: ReadonlyMap<string, number | undefined>;
  readonly flags: readonly Flag[];
}

const decided = new WeakMap<Correction, Decided>();

/** After an edit, nearly every window of a document has the same correction under the same circumstances as before. */
export function decideOnce(
  correction: Correction,
  document: DocumentTraits,
  decide: (document: DocumentTraits) => Flag[],
): readonly Flag[] {
  if (correction.detections.length === 0) return [];
  const circumstances = [document.noiseLevel, document.dialect, document.rules.words, document.rules.sensitivity];
  const before = decided.get(correction);
  const isSame =
    before?.circumstances.every((value, index) => value === circumstances[index]) &&
    [...before.uses].every(([key, count]) => document.uses.get(key) === count);
  if (before && isSame) return before.flags;
  const uses = new Map<string, number | undefined>();
  const flags = decide({ ...document, uses: { get: (key) => uses.set(key, document.uses.get(key)).get(key) } });
  decided.set(correction, { circumstances, uses, flags });
  return flags;
}
