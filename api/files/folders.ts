import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { userFolder } from "../../models/storage/user-folders.ts";

/** Holds the user's own settings and word list. */
export function configFolder(): string {
  return resolve(process.env.NLMSPELL_CONFIG_DIR || userFolder("config"));
}

/** A folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

export function repositoryOf(folder: string): string | undefined {
  return foldersUpFrom(folder).find((one) => existsSync(join(one, ".git")));
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Whether a path, with its links followed, is among a project's own files. Those of git are not. */
export function staysWithin(root: string, path: string): boolean {
  if (!existsSync(path)) return false;
  const [realRoot, real] = [realpathSync(root), realpathSync(path)];
  return isWithin(realRoot, real) && !isInGitFolder(relative(realRoot, real));
}

export function isInGitFolder(path: string): boolean {
  return path.split(sep).includes(".git");
}

/** As ignore rules and reports spell a path. */
export function slashedPath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join("/").normalize();
}
