import type { CheckedFile } from "../checking.ts";
import { locate } from "./located.ts";

export function asJson(model: string, files: readonly CheckedFile[]): string {
  return `${JSON.stringify({ model, files: files.map((file) => ({ path: file.path, findings: locate(file) })) }, null, 2)}\n`;
}
