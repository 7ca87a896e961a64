import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { pick, seededRandom } from "../../research/evaluation/random.ts";
import { leadingWords } from "../../research/training/corpus.ts";
import { folderOf, forgetResults, millisecondsOf, quantile, report } from "./measure.ts";
import { Session } from "./session.ts";

/** Sixty words. Each edit changes the second, and puts in a real-word error that only the neural pass reports. */
export const PARAGRAPH =
  "On Monday the committee met again to discuss the plans for the new library, which had been delayed by the weather. " +
  "The chair said that she had received a long letter from the builders, who hoped to finish the roof before the " +
  "winter, and she asked everyone to read it carefully before the next meeting in the town hall.";
const EDITS = 15;
const LONG_LINES = 10_000;
const REPEATED_PARAGRAPHS = 50;
const MANY_EDITS = 5000;
const BURST = 25;
const WORKSPACE_FILES = 1000;
const NO_CACHE = { cache: false };

/** With `distinct`, the document repeats its first paragraphs, so that its first check is soon over. */
function longDocument(data: DataFolder, distinct = Number.POSITIVE_INFINITY): string {
  const wrapped = data
    .lines("wiki-clean/paragraphs.txt")
    .map((_, index, all) => all[index % distinct])
    .join("\n\n")
    .replace(/(.{1,78})(?: |$)/gm, "$1\n")
    .replaceAll("\n\n\n", "\n\n");
  const lines = wrapped.split("\n").slice(0, LONG_LINES - 2);
  return lines.toSpliced(lines.indexOf("", LONG_LINES / 2), 0, "", PARAGRAPH).join("\n");
}

/** Until the error is underlined, in milliseconds. No version of the paragraph occurs twice. */
export async function editLatency(session: Session, firstYear: number): Promise<number> {
  const times: number[] = [];
  const start = session.text.indexOf(" the committee met again") - "Monday".length;
  const error = session.text.indexOf("from the builders");
  for (let edit = 0; edit < EDITS; edit++) {
    await session.splice(start, start + "Monday".length, `${firstYear + edit}-1`);
    times.push(
      await millisecondsOf(() =>
        session.splice(error, error + 4, "form").then(() => session.until(() => session.isFlagged(error))),
      ),
    );
    await session.splice(error, error + 4, "from");
    await sleep(300);
  }
  return quantile(times);
}

async function latencyAlone(settings: object): Promise<number> {
  const session = new Session(PARAGRAPH, settings);
  await session.idle();
  return editLatency(session, 1000).finally(() => session.close());
}

/** The slowest of the code actions that are asked for, one after another, from an edit until the whole is parsed again. */
async function slowestAction(session: Session): Promise<number> {
  const times: number[] = [];
  for (let edit = 0; edit < 5; edit++) {
    await session.splice(0, 0, `Section ${edit}. `);
    let isParsed = false;
    const parsed = session.idle().then(() => (isParsed = true));
    for (; !isParsed; await sleep(5)) times.push(await millisecondsOf(() => session.askForActions(0)));
    await parsed;
  }
  return quantile(times, 1);
}

export async function latency(data: DataFolder): Promise<void> {
  const starting = new Session("We recieve letters.", NO_CACHE);
  report("Start to first diagnostic", { ms: await millisecondsOf(() => starting.until(() => starting.isFlagged(3))) });
  await starting.close();

  const [alone, unscreened] = [await latencyAlone(NO_CACHE), await latencyAlone({ ...NO_CACHE, screen: false })];
  report("Edit to neural diagnostic, ms", {
    "one paragraph": alone,
    "no screen": unscreened,
    ratio: alone / unscreened,
  });

  const fresh = new Session(longDocument(data), NO_CACHE);
  await fresh.until(() => (fresh.status?.scored ?? 0) > 0);
  const busy = await editLatency(fresh, 2000);
  await sleep(3000);
  const actions: number[] = [];
  for (; actions.length < 200; await sleep(20)) actions.push(await millisecondsOf(() => fresh.askForActions(0)));
  report("Code action while the models are busy, ms", {
    median: quantile(actions),
    "95th percentile": quantile(actions, 0.95),
    most: quantile(actions, 1),
  });
  report("With that document", { MB: fresh.megabytes });
  await fresh.close();

  forgetResults();
  const long = new Session(longDocument(data, REPEATED_PARAGRAPHS), {});
  await long.idle();
  const checked = await editLatency(long, 3000);
  report(`The same edit in ${LONG_LINES} lines`, {
    "while first checked": busy,
    ratio: busy / alone,
    after: checked,
    "its ratio": checked / alone,
  });
  await long.idle();
  report(`Code action while ${LONG_LINES} lines are parsed again, ms`, { most: await slowestAction(long) });
  await long.close();

  const reopened = new Session(long.text, {});
  const ms = await millisecondsOf(() => reopened.idle());
  report("Reopened in another server", {
    ms,
    scored: reopened.status?.scored ?? Number.NaN,
    processes: reopened.processes.length,
  });
  await reopened.close();
}

/** Bursts of edits change one word of a 2,000-word document. The last but one is checked, and the last puts the word back. */
export async function memory(data: DataFolder): Promise<void> {
  const text = leadingWords(data.lines("wiki-clean/paragraphs.txt"), 2000).join("\n\n");
  const words = text.match(/\b[a-z]+\b/g) ?? [];
  for (const model of ["ngram", "builtin", "smollm2-135m"]) {
    const session = new Session(text, { ...NO_CACHE, model });
    const random = seededRandom(1);
    const sizes: Record<string, number> = {};
    for (let edit = 0; edit <= MANY_EDITS; edit++) {
      if (edit % BURST === 0) await session.idle();
      if (edit % 1000 === 0) sizes[`${edit}:`] = session.megabytes;
      const place = Math.floor(((Math.floor(edit / BURST) * 7919) % text.length) * 0.9);
      const start = text.indexOf(" ", place) + 1;
      const end = text.indexOf(" ", start);
      const current = start + session.text.length - text.length + (end - start);
      await session.splice(start, current, edit % BURST === BURST - 1 ? text.slice(start, end) : pick(words, random));
      if (edit % BURST === BURST - 2) await session.idle();
    }
    await session.idle();
    await sleep(3000);
    const before = session.processorMilliseconds;
    await sleep(10_000);
    report(`${model}, MB after so many edits`, {
      ...sizes,
      "processor ms in 10 idle seconds": session.processorMilliseconds - before,
    });
    await session.close();
  }
}

/** Types a word key by key, and times the space that ends it until its underline. Each time the typist has rested before. */
async function keyLatency(session: Session, firstYear: number, rounds: number): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    await sleep(4000);
    const [start, typed] = [session.text.length, ` In ${firstYear + round} we recieve`];
    for (const key of typed) await session.splice(session.text.length, session.text.length, key).then(() => sleep(150));
    const isUnderlined = (): boolean | undefined => session.isFlagged(start + typed.indexOf("recieve"));
    const end = session.text.length;
    times.push(await millisecondsOf(() => session.splice(end, end, " ").then(() => session.until(isUnderlined))));
    await session.splice(start, end + 1, "");
  }
  return quantile(times);
}

/** Each file has a paragraph and a typo, so that its diagnostics tell how far the check is. */
export async function workspace(data: DataFolder, model?: string): Promise<void> {
  const paragraphs = data.lines("wiki-clean/paragraphs.txt");
  const textOf = (index: number): string =>
    `${paragraphs[index % paragraphs.length]}\n\nWe recieve ${index} letters.\n`;
  const folder = folderOf(Array.from({ length: WORKSPACE_FILES }, (_, index) => textOf(index)));
  const session = new Session(PARAGRAPH, { ...NO_CACHE, model }, folder);
  await session.idle();
  const usual = await keyLatency(session, 1000, 7);
  const checking = session.checkWorkspace();
  const busy = await keyLatency(session, 2000, 7);
  report("Key to underline, ms", {
    usual,
    "during the check": busy,
    ratio: busy / usual,
    "files done": session.otherFiles,
  });
  const sizes: Record<string, number> = {};
  for (const share of [0.25, 0.5, 0.75, 1]) {
    await session.until(() => session.otherFiles >= share * WORKSPACE_FILES);
    sizes[`${session.otherFiles}:`] = session.megabytes;
  }
  await checking;
  const before = session.processorMilliseconds;
  await sleep(10_000);
  report("MB after so many files", {
    ...sizes,
    "processor ms in 10 idle seconds": session.processorMilliseconds - before,
  });
  await session.close();
}

/** A workspace check should cost in proportion to its files, and a later save nothing of the kind. */
export async function growth(data: DataFolder): Promise<void> {
  const paragraphs = data.lines("wiki-clean/paragraphs.txt");
  for (const files of [WORKSPACE_FILES, 10 * WORKSPACE_FILES]) {
    const folder = folderOf(Array.from({ length: files }, (_, index) => paragraphs[index % WORKSPACE_FILES]));
    execFileSync("git", ["init", "-q"], { cwd: folder });
    const session = new Session(PARAGRAPH, { ...NO_CACHE, model: "unigram" }, folder);
    await session.idle();
    const check = await millisecondsOf(() => session.checkWorkspace());
    const [before, reported] = [session.processorMilliseconds, session.otherFiles];
    writeFileSync(join(folder, "0.md"), "We recieve it.\n");
    await session.until(() => session.otherFiles > reported);
    await sleep(1000);
    report(`${files} files, ms`, { check, "processor time after a save": session.processorMilliseconds - before });
    await session.close();
  }
}
