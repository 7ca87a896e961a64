import { existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import envPaths from "env-paths";

/** Holds the user's own settings and word list. */
export function configFolder(): string {
  return resolve(process.env.NLMSPELL_CONFIG_DIR || envPaths("nlmspell", { suffix: "" }).config);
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

/** A cloned repository may hold a link to anywhere, and we must not write there for it. */
export function assertWithin(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const folder = dirname(resolve(path));
  const root = repositoryOf(folder) ?? folder;
  const target = existsSync(path) ? realpathSync(path) : undefined;
  const isInside =
    target !== undefined &&
    isWithin(realpathSync(root), target) &&
    !slashedPath(realpathSync(root), target).split("/").includes(".git");
  if (!isInside) throw new Error("is a link that leads out of the project, so it was left alone");
}

/** As ignore rules and reports spell a path. */
export function slashedPath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join("/").normalize();
}
