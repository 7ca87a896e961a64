// This checkout beside another, by turns. The variable BASELINE names that one's folder, in which it has been built.
import { join } from "node:path";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { leadingWords } from "../../research/training/corpus.ts";
import { cleanFiles } from "./command-line.ts";
import { CLI, folderOf, quantile, report, secondsOf } from "./measure.ts";
import { editLatency, PARAGRAPH } from "./server.ts";
import { Session } from "./session.ts";

const SHORT_RUNS = 5;

export async function againstBaseline(data: DataFolder): Promise<void> {
  if (!process.env.BASELINE) return console.log("Set BASELINE to compare with another checkout.");
  const checkouts = [CLI, join(process.env.BASELINE, "dist/lib/cli.cjs")];
  const [long, short] = [folderOf(cleanFiles(data)), folderOf([PARAGRAPH.replace("from the", "form the")])];
  const text = `${PARAGRAPH}\n\n${leadingWords(data.lines("wiki-clean/paragraphs.txt"), 2000).join("\n\n")}`;
  for (const isOffline of [false, true]) {
    // Each has a cache of its own, since one version clears away the graphs of another.
    const caches = checkouts.map((cli) => (isOffline ? folderOf([]) : join(cli, "../../../.cache/tests")));
    const envs = caches.map((cache) => ({ NLMSPELL_CACHE_DIR: cache, ...(isOffline && { HF_HUB_OFFLINE: "1" }) }));
    const check = (folder: string): number[] =>
      checkouts.map((cli, at) => secondsOf([cli, "check", "--no-cache"], folder, { env: envs[at] }));
    const compare = (what: string, [own, baseline]: readonly number[]): void =>
      report(`${what}${isOffline ? ", without the download" : ""}`, { own, baseline, ratio: own / baseline });
    const medians = (runs: readonly number[][]): number[] =>
      checkouts.map((_, at) => quantile(runs.map((run) => run[at])));

    check(short);
    compare("Clean documents, seconds", check(long));
    compare("One short file, seconds", medians(Array.from({ length: SHORT_RUNS }, () => check(short))));
    const [latencies, sizes]: number[][] = [[], []];
    for (const [at, cli] of checkouts.entries()) {
      const session = new Session(text, { cache: false }, undefined, { cli, env: envs[at] });
      await session.idle();
      latencies.push(await editLatency(session, 1000));
      sizes.push(session.megabytes);
      await session.close();
    }
    compare("Edit to underline, ms", latencies);
    compare("The server's memory, MB", sizes);
  }
}
