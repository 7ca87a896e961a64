// LanguageTool's HTTP interface, as docs/serve.md describes it.
import { Hono } from "hono";
import type { Settings } from "../../api/project/settings.ts";
import { VERSION } from "../../api/version.ts";
import type { TextChecker } from "../checker.ts";
import { LONGEST_TEXT, refuse, withinLimit } from "../guards.ts";
import { annotatedText } from "./annotation.ts";
import { detectLanguage, listLanguages, settingsFor } from "./languages.ts";
import { type Match, matchesOf } from "./matches.ts";

type Form = Record<string, string | undefined>;

const software = { name: "nlmspell", version: VERSION, apiVersion: 1, premium: false };

export function languageToolRoutes(checker: TextChecker): Hono {
  return new Hono()
    .on(["GET", "POST"], "/check", async ({ req, body }) => {
      // The body is a form whatever its type, which TeXstudio gives as JSON.
      const form = { ...req.query(), ...parseForm(await req.text(), req.header("User-Agent")) };
      const reply = await checker.replyTo(form, (own) => check(checker, form, own, req.raw.signal));
      return body(reply, 200, { "Content-Type": "application/json" });
    })
    .on(["GET", "POST"], "/languages", (c) => c.json(listLanguages(checker.project().settings)))
    .get("/maxtextlength", (c) => c.text(String(LONGEST_TEXT)))
    .get("/info", (c) => c.json({ software }))
    .all("/words/*", () => refuse(403, "only the server's own page can add a word"));
}

async function check(checker: TextChecker, form: Form, own: Settings, signal: AbortSignal): Promise<object> {
  const list = (field: string): string[] => form[field]?.match(/[^\s,]+/g) ?? [];
  const { source, read, sparingMarkup } = annotatedText(form.text, form.data);
  const [[asked = ""], preferred] = [list("language"), list("preferredVariants")];
  const { settings, preferencesFor } = checker.project({
    ...settingsFor(asked, preferred, own),
    ...(form.level === "picky" && { sensitivity: "high" }),
  });
  const document = await checker.engine.parse(withinLimit(source), read, { preferences: preferencesFor(), signal });
  const language = detectLanguage(asked, preferred, document);
  // The add-ons ask once about the whole text and once about its paragraphs, and show both answers.
  if (form.mode === "textLevelOnly") return { software, language, matches: [] };
  const findings = (await checker.engine.check(document, settings, { signal })).findings.flatMap(sparingMarkup);
  function isEnabled({ rule: { id, category } }: Match): boolean {
    const isChosen = form.enabledOnly !== "true" || list("enabledCategories").includes(category.id);
    const isOn = list("enabledRules").includes(id) || (isChosen && !list("disabledCategories").includes(category.id));
    return isOn && !list("disabledRules").includes(id);
  }
  return { software, language, matches: matchesOf(document, findings).filter(isEnabled) };
}

/** LibreOffice 7.4 sends `text=R&D costs 5% + tax&language=en-US`, with no encoding and no `User-Agent`. */
function parseForm(body: string, userAgent?: string): Form {
  const text = /^text=(.*)&language=/s.exec(body)?.[1] ?? "";
  // An ampersand that begins no field would cut the text short, whoever has sent it.
  const isRaw = /&(?![^\s&=]+=)/.test(text) || (!userAgent && /[^!-~]/.test(text));
  return Object.fromEntries(
    new URLSearchParams(isRaw ? `text=${encodeURIComponent(text)}${body.slice(`text=${text}`.length)}` : body),
  );
}
