// The offer to check a language that a document is in, and that the settings do not list.
import { type Command, ErrorCodes, ResponseError } from "vscode-languageserver";
import { addLocale as addToSettings } from "../../api/project/add-locale.ts";
import { matchLocale, nameOfLocale, parseLocale } from "../../core/lexicon/locales.ts";
import { FORMAT_NAMES } from "../../core/prose/formats.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { COMMANDS } from "../protocol/commands.ts";
import { type Context, requestFailed, writing } from "./context.ts";

export function addLocaleCommand({ text: { uri }, parse }: OpenDocument): Command | undefined {
  const locale = parse?.prose.notices.find((notice) => notice.locale)?.locale;
  if (!locale) return undefined;
  return { title: `Check ${nameOfLocale(locale)} too`, command: COMMANDS.addLocale, arguments: [locale, uri] };
}

export async function addLocale([tag, uri]: readonly unknown[], { workspace, documents }: Context): Promise<null> {
  const locale = typeof tag === "string" ? parseLocale(tag) : undefined;
  if (!locale || typeof uri !== "string")
    throw new ResponseError(
      ErrorCodes.InvalidParams,
      `${COMMANDS.addLocale} needs a language tag and a document's URI`,
    );
  const localesOf = async (languageId = documents.find(uri)?.text.languageId): Promise<readonly string[]> =>
    (await workspace.projectOf(uri, languageId)).project.settings.locales;
  if ((await localesOf()).includes(locale)) return null;
  // The project's file goes before the editor's settings, which may list other languages for each format.
  const current = await Promise.all([undefined, ...FORMAT_NAMES].map(localesOf));
  const { settingsFile } = (await workspace.projectOf(uri)).project;
  writing(workspace, () =>
    addToSettings(
      settingsFile,
      locale,
      [...new Set(current.flat())].filter((one) => one !== locale),
    ),
  );
  if (matchLocale(locale, await localesOf())) return null;
  throw requestFailed(
    `"${locale}" was added to ${settingsFile}, but an override or a flag sets "locales" for this file.`,
  );
}
