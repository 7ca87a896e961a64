// What reaches the terminal. Stdout holds results only, and all else goes to stderr.
import type { InstallProgress } from "../models/progress.ts";

export const EXIT = { clean: 0, findings: 1, failure: 2 } as const;

let lastStage: string | undefined;

/** One line that is written over. Only a terminal gets it. */
export function showProgress(line: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${printable(line).slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function clearProgress(): void {
  showProgress("");
}

/** A log gets a line for each stage, so that a download is never silent. */
export function showInstallProgress({ message, percent }: InstallProgress): void {
  if (!process.stderr.isTTY && message !== lastStage) tell(message);
  lastStage = message;
  showProgress(`${message}: ${percent}%`);
}

export function tell(message: string): void {
  clearProgress();
  process.stderr.write(`nlmspell: ${printable(message)}\n`);
}

export function fail(error: Error): void {
  tell(error.message);
  process.exitCode = EXIT.failure;
}

/** Control characters in a file's name or text could take over the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** JSON itself escapes only the lower control characters. */
export function printableJson(value: object): string {
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)}\n`;
}

/** A user's text on stdout: exactly, unless that is a terminal. `bytes` is the text in another encoding than UTF-8. */
export function printText(text: string, bytes?: Uint8Array): boolean {
  return process.stdout.write(process.stdout.isTTY ? text.replace(/[^\t\r\n]+|\r(?!\n)/g, printable) : (bytes ?? text));
}
