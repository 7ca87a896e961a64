import { dirname, join, relative } from "node:path";
import type { Command } from "commander";
import { isWithin, repositoryOf } from "../../api/files/folders.ts";
import { LINE_ENDING, readOrEmpty, removeLines } from "../../api/files/line-file.ts";
import { entryOf } from "../../api/project/ignore-file.ts";
import type { WordList } from "../../api/project/layer.ts";
import { renamingOf } from "../../api/project/rename.ts";
import { listedText } from "../../api/project/word-list.ts";
import { counted } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { WordSet } from "../../core/lexicon/word-set.ts";
import { ignoringEntry } from "../../core/report/ignored.ts";
import { anchorKey, wordsIn } from "../../core/rules.ts";
import { checkInputs, commandLineProjects } from "../check-inputs.ts";
import { addEncodingOption, addSettingOptions, type CheckOptions } from "../options.ts";
import { printable, tell } from "../terminal.ts";

export function addPruneCommand(program: Command): void {
  addEncodingOption(addSettingOptions(program.command("prune")))
    .description("list the entries of the project's word lists and ignore file that no file needs")
    .option("--write", "remove those that are in nlmspell's own files")
    .action(prune);
}

/** It checks the whole project as if there were no entries, and notes which would have silenced a finding. */
async function prune(given: CheckOptions & { readonly write?: boolean }): Promise<void> {
  const options = { ...given, strict: true, toleratesSyntax: true };
  const here = commandLineProjects(options).at(process.cwd());
  const root = repositoryOf(process.cwd()) ?? here.root;
  const [lists, ignoreFiles] = [new Set<WordList>(here.wordLists), new Set([here.ignoreFile])];
  const [words, entries] = [new Set<string>(), new Set<string>()];
  const adjust = { words: new WordSet(), ignored: new Set<string>(), ignoredAnywhere: undefined };
  const run = await checkInputs([relative(".", root) || "."], { ...options, adjust }, (file): undefined => {
    const { project, absolutePath, findings, text } = file;
    const document = { ...file.document, rules: project.rulesFor(absolutePath) };
    for (const list of project.wordLists) lists.add(list);
    ignoreFiles.add(project.ignoreFile);
    for (const finding of findings) {
      const { anchor, where, rule, slip, within = text } = finding;
      const name = where === "identifier" || where === "filename" ? renamingOf(within, finding).name : "";
      const spellings = rule === "banned" || slip ? [] : [name, finding.unknownWord ?? "", ...anchor.word.split(" ")];
      for (const word of spellings) words.add(word.toLowerCase());
      const key = ignoringEntry(anchor, document);
      if (key) entries.add(`${document.rules.ignored.has(key) ? absolutePath : ""}${key}`);
    }
  });
  if (!run || process.exitCode) return tell("nothing is listed, since an entry may be needed where no check was made");

  const isUnused = (entry: string): boolean =>
    wordsIn(entry).length > 0 && !wordsIn(entry).some((word) => words.has(word.toLowerCase()));
  const unused = new Map<string, { lines: Set<string>; isOurs: boolean }>();
  for (const { file, text, isOurs = false } of lists) {
    if (!isWithin(root, file) || file.includes("node_modules")) continue;
    const own = cached(unused, file, () => ({ lines: new Set<string>(), isOurs }));
    own.isOurs &&= isOurs;
    for (const line of text.split(LINE_ENDING).filter(isUnused)) own.lines.add(line.trim());
  }
  for (const file of [...ignoreFiles].filter((one) => isWithin(root, one))) {
    const lines = readOrEmpty(file)
      .text.split(LINE_ENDING)
      .filter((line) => {
        const entry = entryOf(line);
        return entry && ![join(dirname(file), entry.path), ""].some((path) => entries.has(path + anchorKey(entry)));
      });
    unused.set(file, { lines: new Set(lines.map((line) => line.trim())), isOurs: true });
  }
  for (const [file, { lines, isOurs }] of [...unused].filter(([, { lines }]) => lines.size > 0)) {
    const isRemoved = (line: string): boolean => lines.has(line.trim()) || lines.has(listedText(line, file).trim());
    if (given.write && isOurs) removeLines(file, isRemoved);
    const fate = given.write ? (isOurs ? ", now removed" : ", which are for you to remove") : "";
    tell(`${relative(".", file)} has ${counted(lines.size, "unused entry", "unused entries")}${fate}:`);
    for (const line of lines) process.stdout.write(`${printable(line)}\n`);
  }
  tell(
    `${counted(
      [...unused.values()].reduce((sum, { lines }) => sum + lines.size, 0),
      "entry",
      "entries",
    )} unused by ${run.summary}`,
  );
}
