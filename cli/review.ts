// The dialogue of `fix --interactive`. Nothing is written until it is over, so that every answer can be taken back.
import { createInterface } from "node:readline";
import { isCancel, SelectKeyPrompt, TextPrompt, updateSettings } from "@clack/core";
import { filesWith, mayReplaceUses, renamingOf } from "../api/project/rename.ts";
import type { LocatedFinding } from "../api/public-findings.ts";
import { type Anchor, isReplaceable, quote } from "../core/finding.ts";
import { anchorKey } from "../core/preferences.ts";
import { usesOf } from "../core/prose/code/renaming.ts";
import { linesIn } from "../core/prose/lines.ts";
import { dismissalOf, isDismissed } from "../core/report/ignored.ts";
import { applyReplacements, overlaps, type Replacement } from "../core/span.ts";
import type { CheckedFile } from "./check-inputs.ts";
import { shownPath } from "./inputs.ts";
import { adviceOn, contextOf, paint, placeOf } from "./output/text.ts";
import { printable } from "./terminal.ts";

const PIPED_ANSWER = /^(?:[ynsaiqeudr\d]|yes|no|skip|add|ignore|quit|edit|undo|dismiss)$/;

/** The fix, the word for the word list, or the entry for the ignore file. A finding that is skipped has none. */
type Answer = { readonly edits?: readonly Replacement[]; readonly word?: string; readonly ignored?: Anchor };

export interface Question {
  readonly file: CheckedFile;
  readonly finding: LocatedFinding;
  answer?: Answer;
}

/** Asks until all are answered or the user quits. */
export async function review(files: readonly CheckedFile[]): Promise<Question[]> {
  const questions: Question[] = files.flatMap((file) => file.findings.map((finding) => ({ file, finding })));
  /** The questions that each answer settled. */
  const history: Question[][] = [];
  /** For each flagged word, what the user last typed in its place. */
  const typed = new Map<string, string>();
  const { askKey, askText, close } = process.stdin.isTTY && process.stdout.isTTY ? terminalInput() : pipedInput();

  function settle(some: Question[], answerOf: (one: Question) => Answer): void {
    for (const one of some) one.answer = answerOf(one);
    history.push(some);
  }

  /** Returns false for quit. */
  async function ask(question: Question): Promise<boolean> {
    const { file, finding } = question;
    const { text, unknownWord, where, within } = finding;
    const canEdit = isReplaceable(finding) || where === "identifier";
    const choices = within ? [] : [...new Set([typed.get(text) ?? [], canEdit ? finding.suggestions : []].flat())];
    const open = questions.filter(({ answer }) => !answer);
    const same = open.filter(
      ({ finding: other }) =>
        other.text === text && isReplaceable(other) && other.suggestions[0] === finding.suggestions[0],
    );
    const keys = Object.entries({
      y: choices[0] && "yes",
      n: "no",
      e: !within && "edit",
      r: same.length > 1 && same.includes(question) && `the same for all ${same.length}`,
      a: unknownWord && "add word",
      i: "ignore here",
      d: !unknownWord && "dismiss in the project",
      u: history[0] && "undo",
      q: "save and quit",
    }).filter(([, label]) => label);
    process.stdout.write(describe(question, `${questions.indexOf(question) + 1} of ${questions.length}`, choices));
    const allowed = [...keys.map(([key]) => key), ...choices.map((_, index) => `${index + 1}`), "s"];
    const key = await askKey(keys.map(([one, label]) => `${paint("bold", one)} ${label}`).join(" · "), allowed);
    const right = key === "e" ? await askText(choices[0] ?? text) : choices["yr".includes(key) ? 0 : Number(key) - 1];
    const edit = ({ finding: { start, end } }: Question): Replacement => ({ start, end, text: right as string });
    if (key === "e" && right) typed.set(text, right);
    if (key === "u") for (const one of history.pop() ?? []) one.answer = undefined;
    else if (key === "i") settle([question], () => ({ ignored: finding.anchor }));
    else if (key === "d") {
      const ignored = dismissalOf(finding.anchor.word, finding.excerpt.suggestions[0]);
      const preferences = { dismissed: new Set([anchorKey(ignored)]) };
      const isCovered = (one: Question): boolean =>
        one.file.project.ignoreFile === file.project.ignoreFile && isDismissed(one.finding, preferences);
      settle(open.filter(isCovered), () => ({ ignored }));
    } else if (key === "a") {
      const isCovered = (one: Question): boolean =>
        one.file.project.wordList === file.project.wordList &&
        one.finding.unknownWord?.toLowerCase() === unknownWord?.toLowerCase();
      settle(open.filter(isCovered), (one) => ({ word: one.finding.unknownWord }));
    } else if (key === "n" || key === "s") settle([question], () => ({}));
    else if (right && where !== "identifier")
      settle(key === "r" ? same : [question], (one) => ({ edits: [edit(one)] }));
    else if (right) {
      const edits = await rename(file, edit(question), editsOf(questions, file));
      // What else was found in the name, or in a comment that mentions it, goes with it.
      const covered = open.filter(
        (one) => one.file === file && !one.finding.within && edits.some((use) => overlaps(use, one.finding)),
      );
      settle([...new Set([question, ...covered])], (one) => (one === question ? { edits } : {}));
    }
    return key !== "q";
  }

  try {
    for (let next = questions.at(0); next && (await ask(next)); ) next = questions.find(({ answer }) => !answer);
  } finally {
    close?.();
  }
  return questions;
}

/** In the order of the text. A rename may cover a word that was mended by itself before. */
export function editsOf(questions: readonly Question[], file: CheckedFile): Replacement[] {
  return questions
    .flatMap((one) => (one.file === file ? (one.answer?.edits ?? []) : []))
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((edit, index, all) => !all.slice(0, index).some((other) => overlaps(other, edit)));
}

/** It is judged in the text as the earlier answers leave it, and says what it does, or why it does nothing. */
async function rename(file: CheckedFile, fix: Replacement, earlier: readonly Replacement[]): Promise<Replacement[]> {
  const { text, format, absolutePath } = file;
  const { name, newName } = renamingOf(text, fix);
  const edits = usesOf(name, text).map((span) => ({ ...span, text: newName }));
  try {
    const others = await filesWith(name, absolutePath as string);
    await mayReplaceUses({ name, newName }, applyReplacements(text, earlier), format, others);
    const lines = edits.map(({ end }) => linesIn(text, { start: 0, end }).length);
    process.stdout.write(`${printable(`${quote(name)} becomes ${quote(newName)}`)} on lines ${lines.join(", ")}.\n`);
    return edits;
  } catch (error) {
    process.stdout.write(`${printable((error as Error).message)}\n`);
    return [];
  }
}

function describe({ file, finding }: Question, count: string, choices: readonly string[]): string {
  const [before, marked, after] = contextOf(file, finding);
  return [
    `\n${paint("bold", count)}  ${paint("dim", printable(placeOf(shownPath(file), finding)))}  ${printable(adviceOn(finding))}`,
    `  ${before}${process.stdout.hasColors?.() ? paint("underline", paint("red", marked)) : `[${marked}]`}${after}`,
    `  ${printable(choices.map((choice, index) => `${index + 1} ${quote(choice)}`).join("  "))}\n`,
  ].join("\n");
}

interface Input {
  /** The end of the input counts as "q". */
  askKey(hint: string, allowed: readonly string[]): Promise<string>;
  askText(initial: string): Promise<string | undefined>;
  close?(): void;
}

function terminalInput(): Input {
  // Ctrl-D would close the input under a prompt that still waits.
  updateSettings({ aliases: { "\x04": "cancel" } });
  async function askKey(hint: string, allowed: readonly string[]): Promise<string> {
    const options = allowed.map((value) => ({ value }));
    const prompt = new SelectKeyPrompt({
      options,
      render: (): string => (prompt.state === "submit" ? `  → ${prompt.value ?? ""}` : `  ${hint}`),
    });
    const key = await prompt.prompt();
    return isCancel(key) ? "q" : (key ?? askKey(hint, allowed));
  }
  async function askText(initialUserInput: string): Promise<string | undefined> {
    const prompt = new TextPrompt({
      initialUserInput,
      render: (): string => `  Replace with: ${prompt.userInputWithCursor}`,
    });
    const text = await prompt.prompt();
    return isCancel(text) ? undefined : text;
  }
  return { askKey, askText };
}

/** An answer on each line, of which the first letter counts. */
function pipedInput(): Input {
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();
  async function askKey(hint: string, allowed: readonly string[]): Promise<string> {
    process.stdout.write(`  ${hint}\n`);
    const { value = "q" } = await lines.next();
    const key = PIPED_ANSWER.exec(value.trim().toLowerCase())?.[0][0] ?? "";
    return allowed.includes(key) ? key : askKey(hint, allowed);
  }
  return { askKey, askText: async () => (await lines.next()).value, close: () => input.close() };
}
