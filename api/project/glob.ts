// Globs among the paths of a command, which a shell has not expanded: quoted ones, and any on Windows.
import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import { GlobMatcher } from "cspell-glob";

export interface Glob {
  /** The folder in which all its matches lie. */
  readonly base: string;
  matches(path: string): boolean;
  /** Whether a folder may hold a match. */
  leadsOn(folder: string): boolean;
}

/** A path that exists is no glob, even with brackets in its name. */
export function parseGlob(given: string): Glob | undefined {
  const parts = given.split(sep).join("/").split("/");
  const first = parts.findIndex(
    (part, index) => /[*?[{]/.test(part) && !existsSync(parts.slice(0, index + 1).join("/")),
  );
  if (first < 0) return undefined;
  const base = first > 0 ? `${parts.slice(0, first).join("/")}/` : ".";
  const rest = parts.slice(first).filter(Boolean);
  const testOf = (globs: string[]): ((path: string) => boolean) => {
    const patterns = globs.map((glob) => ({ glob, root: resolve(base), isGlobalPattern: false }));
    const matcher = new GlobMatcher(patterns, { mode: "include" });
    return (path) => matcher.match(resolve(path));
  };
  const hasSlashInBraces = /\{[^}]*\//.test(rest.join("/"));
  const ways = hasSlashInBraces ? ["**"] : rest.map((_, index) => rest.slice(0, index + 1).join("/"));
  return { base, matches: testOf([rest.join("/")]), leadsOn: testOf(ways) };
}
