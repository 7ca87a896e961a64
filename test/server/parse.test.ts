import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { Engine } from "../../api/engine/engine.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";

test("a parse does not keep the earlier ones alive", async () => {
  const engine = new Engine({ workload: "editor", onNotice() {} });
  let prose = await engine.parse("The first text.", readMarkdown);
  const first = new WeakRef(prose);
  prose = await engine.parse("The second text.", readMarkdown, { earlier: prose });
  await nextTurn();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  expect(first.deref()).toBeUndefined();
  expect(prose.windows).toHaveLength(1);
});
