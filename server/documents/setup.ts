import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Range } from "vscode-languageserver";
import { filenameFindings } from "../../api/engine/check-filename.ts";
import type { Project } from "../../api/project/projects.ts";
import { NO_PREFERENCES, type Preferences } from "../../core/preferences.ts";
import type { Format } from "../../core/prose/formats.ts";
import type { LocatedFinding } from "../protocol/positions.ts";
import type { DocumentStatus } from "../protocol/status.ts";

/** How a document is to be checked. */
export interface Setup extends Pick<Project, "settings" | "problems" | "locatedProblems" | "overridden"> {
  readonly preferences: Preferences;
  readonly format?: Format;
  /** The typos in the file's name, and in those of the folders that are judged with it. They show at its top. */
  readonly nameFindings: readonly LocatedFinding[];
  /** Whether its project's words are still being counted. */
  readonly awaitsIndex?: boolean;
  readonly skipped?: Pick<DocumentStatus, "state" | "reason" | "ignoredBy">;
}

export function setupOf(
  project: Project,
  isEnabled: boolean,
  format: Format | undefined,
  path?: string,
  names = 1,
): Setup {
  const { settings, problems, locatedProblems, overridden } = project;
  const skipped = whySkipped(isEnabled, path && project.ignoredBy(path, false), format);
  const isLeftOut = skipped && skipped.state !== "unknown-format";
  const preferences = isLeftOut ? NO_PREFERENCES : project.preferencesFor(path);
  const typos = path && !isLeftOut ? filenameFindings(relative(project.root, path), names, preferences) : [];
  const nameFindings = typos.map((finding) => ({ ...finding, range: Range.create(0, 0, 0, 0) }));
  return { settings, problems, locatedProblems, overridden, format, skipped, preferences, nameFindings };
}

/** A word set stays the same object while its words do not change. A project's words are private, and not compared. */
export function isSameSetup(one: Setup, other: Setup | undefined): boolean {
  return one.preferences.words === other?.preferences.words && isDeepStrictEqual(one, other);
}

function whySkipped(isEnabled: boolean, ignoredBy: string | undefined, format: Format | undefined): Setup["skipped"] {
  if (!isEnabled) return { state: "off", reason: 'The setting "enable" switches checking off for this document.' };
  if (ignoredBy)
    return {
      state: "ignored",
      reason: `This file is ${ignoredBy.replace(/^is /, "")}.`,
      ignoredBy: /^ignored by (?:the setting )?(.*)/.exec(ignoredBy)?.[1],
    };
  const reason = 'No format is known for this document. Change its language, or name one in the setting "formats".';
  return format ? undefined : { state: "unknown-format", reason };
}
