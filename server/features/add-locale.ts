// The offer to check a language that a document is in, and that the settings do not list.
import { type Command, ErrorCodes, ResponseError } from "vscode-languageserver";
import { addLocale as addToSettings } from "../../api/project/add-locale.ts";
import { matchLocale, nameOfLocale, parseLocale } from "../../core/lexicon/locales.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { COMMANDS } from "../protocol/commands.ts";
import { type Context, requestFailed, writing } from "./context.ts";

export function addLocaleCommand({ text: { uri }, parse }: OpenDocument): Command | undefined {
  const locale = parse?.prose.notices.find((notice) => notice.locale)?.locale;
  if (!locale) return undefined;
  return { title: `Check ${nameOfLocale(locale)} too`, command: COMMANDS.addLocale, arguments: [locale, uri] };
}

export async function addLocale([tag, uri]: readonly unknown[], { workspace }: Context): Promise<null> {
  const locale = typeof tag === "string" ? parseLocale(tag) : undefined;
  if (!locale || typeof uri !== "string")
    throw new ResponseError(
      ErrorCodes.InvalidParams,
      `${COMMANDS.addLocale} needs a language tag and a document's URI`,
    );
  const { settingsFile, settings } = (await workspace.projectOf(uri)).project;
  if (settings.locales.includes(locale)) return null;
  writing(workspace, () => addToSettings(settingsFile, locale, settings.locales));
  if (matchLocale(locale, (await workspace.projectOf(uri)).project.settings.locales)) return null;
  throw requestFailed(
    `"${locale}" was added to ${settingsFile}, but an override or a flag sets "locales" for this file.`,
  );
}
