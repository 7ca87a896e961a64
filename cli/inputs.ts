import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { formatOfFile } from "../core/prose/formats.ts";
import { fileError, readTextFile, STDIN, type TextFile } from "./text-file.ts";

/** Reads named files, the prose files below named folders, and stdin. What cannot be read goes to `onError`. */
export async function readInputs(paths: readonly string[], onError: (error: Error) => void): Promise<TextFile[]> {
  const named = (paths.length > 0 ? paths : ["."]).flatMap((path) => expand(path, onError));
  const files: TextFile[] = [];
  for (const path of new Map(named.map((one) => [one === STDIN ? one : resolve(one), one])).values()) {
    await readTextFile(path).then((file) => files.push(file), onError);
  }
  return files;
}

function expand(path: string, onError: (error: Error) => void): string[] {
  try {
    if (path === STDIN || !statSync(path).isDirectory()) return [path];
    const found = proseFilesBelow(path, onError);
    if (found.length === 0) throw new Error("holds no Markdown or text file");
    return found;
  } catch (error) {
    onError(fileError(path, error));
    return [];
  }
}

/** Hidden folders and `node_modules` hold other people's text, and links to folders can loop. */
function proseFilesBelow(folder: string, onError: (error: Error) => void): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return /^\.|^node_modules$/.test(entry.name) ? [] : proseFilesBelow(path, onError);
        return formatOfFile(entry.name) && (entry.isFile() || entry.isSymbolicLink()) ? [path] : [];
      });
  } catch (error) {
    onError(fileError(folder, error));
    return [];
  }
}
