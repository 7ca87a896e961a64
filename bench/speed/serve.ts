// `nlmspell serve`, as a client of LanguageTool's interface meets it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createChecker } from "../../api/index.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { CLI, millisecondsOf, quantile, report } from "./measure.ts";
import { megabytesOf } from "./session.ts";

const [WARM_UP, TIMED] = [20, 100];
const [FEW, MANY] = [100, 10_000];

async function start(): Promise<{ pid: number; send(text: string): Promise<string> }> {
  const { pid = 0, stderr } = spawn(process.execPath, [CLI, "serve", "--port", "0"]);
  const url = `${/http:\S+\/v2/.exec(String(await once(stderr, "data")))}/check`;
  const send = async (text: string): Promise<string> =>
    (await fetch(url, { method: "POST", body: new URLSearchParams({ language: "en", text }) })).text();
  return { pid, send };
}

function passages(data: DataFolder, words: number): string[] {
  return (
    data
      .lines("wiki-clean/paragraphs.txt")
      .join(" ")
      .match(new RegExp(`(?:\\S+ +){${words}}`, "g")) ?? []
  );
}

export async function serveLatency(data: DataFolder): Promise<void> {
  const [{ pid, send }, checker] = [await start(), await createChecker({ cache: false })];
  const rows: number[][] = [];
  for (const text of passages(data, 100).slice(0, WARM_UP + TIMED)) {
    const direct = await millisecondsOf(() => checker.check(text));
    rows.push([direct, (await millisecondsOf(() => send(text))) - direct, await millisecondsOf(() => send(text))]);
  }
  const [api, more, again] = [0, 1, 2].map((column) => quantile(rows.slice(WARM_UP).map((row) => row[column])));
  report("100 words, median ms", { "the API": api, "more by /v2/check (target 10)": more, "again (target 10)": again });
  process.kill(pid);
}

/** No two requests have the same text. */
export async function serveMemory(data: DataFolder): Promise<void> {
  const [{ pid, send }, texts] = [await start(), passages(data, 20)];
  for (const text of texts.slice(0, FEW)) await send(text);
  const few = megabytesOf(pid);
  for (const text of texts.slice(FEW, MANY)) await send(text);
  const many = megabytesOf(pid);
  report("MB after so many requests", { [`${FEW}:`]: few, [`${MANY}:`]: many, "ratio (target 1.1)": many / few });
  process.kill(pid);
}
