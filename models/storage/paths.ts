import { join } from "node:path";

// This file and the bundles in dist/lib both lie two folders below the package's root.
const ROOT = join(import.meta.dirname, "../..");

/** A table or a set of fitted parameters that is kept in the repository. */
export function dataPath(name: string): string {
  return join(ROOT, "models/data", name);
}

/** A file that `npm run build` makes. */
export function builtPath(name: string): string {
  return join(ROOT, "dist", name);
}
