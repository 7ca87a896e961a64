// What is known of each document and file, in the one shape that is shown, counted and reviewed.
import type { OpenDocument } from "../documents/open-document.ts";
import type { Remarks } from "../documents/remarks.ts";
import type { Setup } from "../documents/setup.ts";
import { type LocatedFinding, located } from "../protocol/positions.ts";
import { uriOf } from "../protocol/uris.ts";
import type { Context } from "./context.ts";

export interface Report {
  readonly uri: string;
  /** Unset for a file that is not open. */
  readonly version?: number;
  readonly setup?: Setup;
  readonly findings: readonly LocatedFinding[];
  readonly remarks?: Remarks;
  /** Why it, or a part of it, could not be checked. */
  readonly problem?: string;
}

export function reportOn({ text, path, findings, setup, remarks, problem }: OpenDocument): Report {
  const all = [...((path && setup?.nameFindings) || []), ...located(text, findings)];
  return { uri: text.uri, version: text.version, setup, findings: all, remarks, problem };
}

/** Of an open notebook, it has only the name, which belongs to none of the cells. */
export function reportOnFile(path: string, { documents, closedFiles }: Context): Report {
  const [open] = documents.of(path);
  const file = open ? undefined : closedFiles.checked.get(path);
  const setup = (open ?? file)?.setup;
  return { ...file, uri: uriOf(path), setup, findings: [...(setup?.nameFindings ?? []), ...(file?.findings ?? [])] };
}
