import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { Engine } from "../../api/engine/engine.ts";
import { NO_PREFERENCES } from "../../core/preferences.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import { parseWhole } from "../../server/documents/parse.ts";

test("a parse does not keep the earlier ones alive", async () => {
  const engine = new Engine({ workload: "editor", onNotice() {} });
  let parse = await parseWhole(engine, "The first text.", readMarkdown, { preferences: NO_PREFERENCES });
  const first = new WeakRef(parse.prose);
  parse = await parseWhole(engine, "The second text.", readMarkdown, {
    preferences: NO_PREFERENCES,
    earlier: parse.prose,
  });
  await nextTurn();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  expect(first.deref()).toBeUndefined();
  expect(parse.allWindows).toHaveLength(1);
});
