// An entry goes only if this run could have used it, or its text is gone.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Command } from "commander";
import { IN_PATH } from "../../api/engine/check-filename.ts";
import { isWithin, repositoryOf } from "../../api/files/folders.ts";
import { LINE_ENDING, readOrEmpty, removeLines } from "../../api/files/line-file.ts";
import { entryOf } from "../../api/project/ignore-file.ts";
import { renamingOf } from "../../api/project/rename.ts";
import { pickSettings } from "../../api/project/settings.ts";
import { listedText } from "../../api/project/word-list.ts";
import { WHERE } from "../../core/finding.ts";
import { counted } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { WordSet } from "../../core/lexicon/word-set.ts";
import { anchorKey, wordsIn } from "../../core/preferences.ts";
import { standsIn } from "../../core/report/ignored.ts";
import { partsOf } from "../../core/vocabulary/name-parts.ts";
import { staleEntries, WITHOUT_BASELINE } from "../baseline.ts";
import { type CheckedFile, checkInputs, commandLineProjects } from "../check-inputs.ts";
import { addEncodingOption, addSettingOptions, type CommonOptions } from "../options.ts";
import { isCheckedOutInPart, textsBelow } from "../project-texts.ts";
import { printable, tell } from "../terminal.ts";

export function addPruneCommand(program: Command): void {
  addEncodingOption(addSettingOptions(program.command("prune")))
    .description("list the entries of the project's word lists and ignore file that no file needs")
    .option("--write", "remove those that are in nlmspell's own files")
    .action(prune);
}

/** It checks the whole project as if there were no entries, and then searches the text that the check has not read. */
async function prune(given: CommonOptions & { readonly write?: boolean }): Promise<void> {
  const options = { ...given, strict: true, toleratesSyntax: true };
  const projects = commandLineProjects(options);
  const here = projects.at(process.cwd());
  const root = repositoryOf(process.cwd()) ?? here.root;
  if (isCheckedOutInPart(root))
    return tell("nothing is listed, since an entry may be needed by a file that is not checked out");
  const hasOtherSettings = Object.keys(pickSettings(given)).some((key) => key !== "cache" && key !== "runtime");
  const [lists, ignoreFiles] = [new Set(here.wordLists), new Set([here.ignoreFile])];
  const [flagged, stale, readWhole] = [new Set<string>(), new Set<string>(), new Set<string | undefined>()];
  const adjust = { ...WITHOUT_BASELINE, dismissed: undefined, words: new WordSet() };
  const { summary } = await checkInputs([relative(".", root) || "."], { ...options, adjust }, async (file) => {
    for (const list of file.project.wordLists) lists.add(list);
    ignoreFiles.add(file.project.ignoreFile);
    for (const word of flaggedWords(file)) flagged.add(word.toLowerCase());
    for (const entry of await staleEntries(file)) stale.add(file.absolutePath + anchorKey(entry));
    if (!hasOtherSettings && isReadWhole(file)) readWhole.add(file.absolutePath);
  });
  if (!summary || process.exitCode)
    return tell("nothing is listed, since an entry may be needed where no check was made");

  const listed = [...lists].flatMap(({ file, text }) =>
    text.split(LINE_ENDING).map((line) => ({ file, line, words: wordsIn(line.toLowerCase()) })),
  );
  const unusedWords = new Set(listed.flatMap(({ words }) => words.filter((word) => !flagged.has(word))));
  const entries = [...ignoreFiles].flatMap((file) =>
    readOrEmpty(file)
      .text.split(LINE_ENDING)
      .flatMap((line) => {
        const entry = entryOf(line);
        return entry ? { ...entry, file, line, path: join(dirname(file), entry.path) } : [];
      }),
  );
  // The entries of a file that has gone hold in any other, as a dismissal does.
  let orphans = entries.filter(({ path }) => !existsSync(path));
  const isSearched = (path: string): boolean => orphans.length > 0 || (unusedWords.size > 0 && !readWhole.has(path));
  for await (const { path, text } of textsBelow(root, projects, isSearched, given.encoding)) {
    orphans = orphans.filter(
      (one) => !(one.before === IN_PATH ? path.includes(one.after) : standsIn(`${relative(root, path)} ${text}`, one)),
    );
    for (const word of readWhole.has(path) ? [] : new Set(wordsIn(`${relative(root, path)} ${text}`)))
      for (const form of [word, ...partsOf(word).map((part) => part.text)]) unusedWords.delete(form.toLowerCase());
  }

  const unused = new Map<string, Set<string>>();
  for (const { file, line } of [
    ...listed.filter(({ words }) => words.length > 0 && words.every((word) => unusedWords.has(word))),
    ...entries.filter((entry) => stale.has(entry.path + anchorKey(entry))),
    ...orphans,
  ])
    if (isWithin(root, file) && !file.includes("node_modules")) cached(unused, file, () => new Set()).add(line.trim());
  // Another checker's settings may name a list of ours as their own.
  const others = [...new Set([...lists].flatMap(({ file, isOurs }) => (isOurs ? [] : file)))];
  for (const [file, lines] of unused) {
    const isOurs = !others.some((other) => other === file || readFileSync(other).includes(basename(file)));
    if (given.write && isOurs)
      removeLines(file, (line) => lines.has(line.trim()) || lines.has(listedText(line, file).trim()));
    const removal = given.write ? ", now removed" : "";
    const fate = isOurs ? removal : " by nlmspell alone, which another checker may still need";
    tell(`${relative(".", file)} has ${counted(lines.size, "entry", "entries")} unused${fate}:`);
    for (const line of lines) process.stdout.write(`${printable(line)}\n`);
  }
  const count = [...unused.values()].reduce((sum, { size }) => sum + size, 0);
  tell(`${counted(count, "entry", "entries")} unused by nlmspell in ${summary}`);
}

/** Those that would silence a finding if they were listed. */
function flaggedWords({ findings, text }: CheckedFile): string[] {
  return findings.flatMap((finding) => {
    const { anchor, where, rule, slip, unknownWord = "", within = text } = finding;
    const name = where === "identifier" || where === "filename" ? renamingOf(within, finding).name : "";
    return rule === "banned" || slip ? [] : [name, unknownWord, ...anchor.word.split(" ")];
  });
}

function isReadWhole({ model, text, document: { notices, isSilenced, preferences } }: CheckedFile): boolean {
  const readsAll = WHERE.every((where) => preferences.check?.includes(where));
  return model !== undefined && readsAll && notices.length === 0 && !isSilenced({ start: 0, end: text.length });
}
