// The offer to check a language that a document is in, and that the settings do not list.
import * as v from "valibot";
import type { Command } from "vscode-languageserver";
import { addLocale as addToSettings } from "../../api/project/add-locale.ts";
import { matchLocale, nameOfLocale, parseLocale } from "../../core/lexicon/locales.ts";
import { FORMAT_NAMES } from "../../core/prose/formats.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { COMMANDS } from "../protocol/commands.ts";
import { argumentsIn, type Context } from "./context.ts";

const TAG = v.custom<string>((tag) => typeof tag === "string" && parseLocale(tag) !== undefined);
const ARGUMENTS = v.tuple([TAG, v.string()]);

export function addLocaleCommand({ text: { uri }, parse }: OpenDocument): Command | undefined {
  const locale = parse?.prose.notices.find((notice) => notice.locale)?.locale;
  if (!locale) return undefined;
  return { title: `Check ${nameOfLocale(locale)} too`, command: COMMANDS.addLocale, arguments: [locale, uri] };
}

export async function addLocale(given: readonly unknown[], { workspace, documents }: Context): Promise<void> {
  const [tag, uri] = argumentsIn(ARGUMENTS, given, "a language tag and a document's URI");
  const locale = parseLocale(tag) as string;
  const localesOf = async (languageId = documents.find(uri)?.text.languageId): Promise<readonly string[]> =>
    (await workspace.projectOf(uri, languageId)).project.settings.locales;
  if ((await localesOf()).includes(locale)) return;
  // The project's file goes before the editor's settings, which may list other languages for each format.
  const current = await Promise.all([undefined, ...FORMAT_NAMES].map(localesOf));
  const { settingsFile } = (await workspace.projectOf(uri)).project;
  const others = [...new Set(current.flat())].filter((one) => one !== locale);
  addToSettings(settingsFile, locale, others);
  workspace.refresh();
  if (matchLocale(locale, await localesOf())) return;
  throw new Error(`"${locale}" was added to ${settingsFile}, but an override or a flag sets "locales" for this file.`);
}
