// The page's files, and what it asks of the server. A file comes with each request, and its name only tells its format.
import { readFileSync } from "node:fs";
import { type Context, Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { decodeDocument, formatOfName } from "../api/files/document-file.ts";
import { encodeLike } from "../api/files/text-file.ts";
import { userWordList } from "../api/project/projects.ts";
import { addWord } from "../api/project/word-list.ts";
import { type Change, trackChanges } from "../api/tracked-changes/track-changes.ts";
import type { Format } from "../core/prose/formats.ts";
import { builtPath } from "../models/storage/paths.ts";
import { archiveView } from "./archive-view.ts";
import type { TextChecker } from "./checker.ts";
import { withinLimit } from "./guards.ts";

type Upload = { name: string; bytes: Buffer; format: Format; encoding?: string; text?: string; kept: Change[] };

export function pageRoutes(checker: TextChecker): Hono {
  return new Hono()
    .get("/", (c) => builtFile(c, "index.html"))
    .on("GET", ["/main.js", "/style.css"], (c) => builtFile(c, c.req.routePath))
    .post("/page/status", (c) => {
      const { models, active, problem } = checker.engine.modelsFor(checker.project().settings);
      return c.json({ model: active.name, installing: models[0].installing, problem });
    })
    .post("/page/read", (c) => read(checker, c))
    .post("/page/save", async (c) => c.body(new Uint8Array(await save(await uploadOf(c)))))
    .post("/page/word", async (c) => {
      addWord(userWordList(), (await uploadOf(c)).text ?? "");
      return c.body(null, 204);
    });
}

function builtFile(c: Context, name: string): Response {
  return c.body(readFileSync(builtPath(`page/${name}`), "utf8"), 200, { "Content-Type": `${getMimeType(name)}` });
}

async function uploadOf({ req }: Context): Promise<Upload> {
  const { request, file } = await req.parseBody<{ request: string; file: File }>();
  const { name = "", ...rest } = JSON.parse(request);
  const format = formatOfName(name, () => rest.text ?? "");
  if (!format) throw new Error("is of no format that nlmspell reads; paste its text instead");
  return { ...rest, name, format, bytes: Buffer.from(await file.arrayBuffer()) };
}

/** With no text, the file is only opened. An archive is always read as it came. */
async function read(checker: TextChecker, c: Context): Promise<Response> {
  const [{ signal }, { settings, preferencesFor }] = [c.req.raw, checker.project()];
  const { name, bytes, format, encoding, text } = await uploadOf(c);
  const { isArchive } = format;
  const source = isArchive || text === undefined ? (await decodeDocument(name, bytes, format, encoding)).text : text;
  if (!isArchive && withinLimit(source) !== text) return c.json({ text: source });
  const document = await checker.engine.parse(source, format, { preferences: preferencesFor(), signal });
  const view = isArchive ? archiveView(document) : undefined;
  if (view && text === undefined) return c.json({ text: withinLimit(view.text), isArchive });
  const findings = (await checker.engine.check(document, settings, { signal })).findings.map((finding) => {
    // The uses of a name in code would not follow it.
    const suggestions = finding.where === "identifier" ? [] : finding.suggestions;
    return { finding, from: finding.start, to: finding.end, suggestions, ...view?.place(finding) };
  });
  return c.json({ findings, notices: document.notices.map(({ message }) => message) });
}

async function save({ name, bytes, format, encoding, text = "", kept }: Upload): Promise<Buffer> {
  if (format.isArchive) return (await trackChanges(name, bytes, kept)).bytes;
  const file = await decodeDocument(name, bytes, format, encoding);
  // The editor knows one kind of line ending, so each line gets its own back.
  const endings = file.text.match(/\r\n?|\n/g) ?? [];
  const restored = text.split("\n").reduce((all, line, at) => all + (endings[at - 1] ?? endings[0] ?? "\n") + line);
  return encodeLike(file, restored);
}
