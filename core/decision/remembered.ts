import type { Correction } from "../corrector.ts";
import type { DocumentTraits } from "../document/document.ts";
import type { Flag } from "../finding.ts";

/** Whether something that a decision read in one document is the same in another. */
type Check = (document: DocumentTraits) => boolean;

const decided = new WeakMap<Correction, { readonly checks: readonly Check[]; readonly flags: readonly Flag[] }>();

/**
 * After an edit, nearly every window of a document would get the same flags as before. So each decision records what it
 * reads of the document, and is made again only if some of that has changed.
 */
export function decideOnce(
  correction: Correction,
  document: DocumentTraits,
  decide: (document: DocumentTraits) => Flag[],
): readonly Flag[] {
  if (correction.detections.length === 0) return [];
  const before = decided.get(correction);
  if (before?.checks.every((holds) => holds(document))) return before.flags;
  const checks = new Map<string, Check>();
  const flags = decide(recording(document, [], checks));
  decided.set(correction, { checks: [...checks.values()], flags });
  return flags;
}

/** A stand-in for the part of a document at `path`, which adds a check for each value that is read or looked up. */
function recording<T extends object>(part: T, path: readonly string[], checks: Map<string, Check>): T {
  return new Proxy(part, {
    get(_, name: string) {
      const value: unknown = Reflect.get(part, name);
      if (typeof value === "object" && value !== null) return recording(value, [...path, name], checks);
      if (typeof value !== "function") return recorded(value, [...path, name], undefined, checks);
      return (...given: unknown[]) => recorded(value.apply(part, given), [...path, name], given, checks);
    },
  });
}

/** Apart from `recording`, so that a check does not keep its document alive. */
function recorded(
  value: unknown,
  path: readonly string[],
  given: unknown[] | undefined,
  checks: Map<string, Check>,
): unknown {
  checks.set(`${path} ${given}`, (document) => {
    const owner = path.slice(0, -1).reduce((part, name) => Object(Reflect.get(part, name)), document as object);
    const found = Reflect.get(owner, path[path.length - 1]);
    return (given ? found?.apply(owner, given) : found) === value;
  });
  return value;
}
