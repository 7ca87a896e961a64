import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import { NO_RULES } from "../../core/rules.ts";
import { Reading } from "../../server/reading.ts";

test("a reading does not keep the earlier ones alive", async () => {
  const reading = new Reading();
  reading.readWhole("The first text.", readMarkdown, NO_RULES);
  const first = new WeakRef(reading.latest.prose);
  reading.readWhole("The second text.", readMarkdown, NO_RULES);
  await nextTurn();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  expect(first.deref()).toBeUndefined();
  expect(reading.allWindows).toHaveLength(1);
});
