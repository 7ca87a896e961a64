// What is known of each document and file, in the one shape that is shown, counted and reviewed.
import type { OpenDocument } from "../documents/open-document.ts";
import type { Setup } from "../documents/setup.ts";
import { located } from "../protocol/positions.ts";
import { uriOf } from "../protocol/uris.ts";
import type { CheckedFile } from "../scheduling/closed-files.ts";
import type { Context } from "./context.ts";

export interface Report extends Pick<CheckedFile, "findings" | "remarks" | "problem"> {
  readonly uri: string;
  /** Unset for a file that is not open. */
  readonly version?: number;
  readonly setup?: Setup;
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
