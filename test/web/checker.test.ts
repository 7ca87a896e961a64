import { expect, onTestFinished, test, vi } from "vitest";
import { TextChecker } from "../../web/checker.ts";
import { languageToolRoutes } from "../../web/languagetool/routes.ts";

function start() {
  const checker = new TextChecker({ model: "ngram" }, { onNotice: () => {} });
  onTestFinished(() => checker.engine.close());
  const routes = languageToolRoutes(checker);
  return {
    model: checker.engine.modelsFor(checker.project().settings).active,
    send: (paragraphs: string[], signal?: AbortSignal) =>
      routes.request("/check", {
        method: "POST",
        body: new URLSearchParams({ language: "en", text: paragraphs.join("\n\n") }),
        signal,
      }),
  };
}

const BOOK = Array.from({ length: 2000 }, (_, day) => `On day ${day}, I did not recieve the letter.`);

test("the model reads a paragraph only once", async () => {
  const { model, send } = start();
  for (const count of [2, 2, 3]) expect((await (await send(BOOK.slice(0, count))).json()).matches).toHaveLength(count);
  expect(model.scored).toBe(3);
});

test("the work for an abandoned request ends", async () => {
  const { model, send } = start();
  // Hono logs what a route throws.
  vi.spyOn(console, "error").mockImplementationOnce(() => {});
  const leaving = new AbortController();
  const reply = send(BOOK, leaving.signal);
  await vi.waitUntil(() => model.scored > 0, { timeout: 90_000, interval: 1 });
  leaving.abort();
  const { scored } = model;
  await reply;
  expect(model.scored).toBeLessThanOrEqual(Math.min(scored + 1, BOOK.length - 1));
});
