import type { CheckedFile, Omission } from "../check-inputs.ts";

/** A way to print findings. Both methods return what goes to stdout. */
export interface Output {
  add(file: CheckedFile): string;
  finish(model: string, omissions: readonly Omission[]): string;
}
