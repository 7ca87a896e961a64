import type { CheckedFile, Run } from "../check-inputs.ts";

/** A way to print findings. It prints a file's at once, or keeps them for what `finish` returns. */
export interface Output {
  add(file: CheckedFile): void;
  finish?(run: Run): string;
}
