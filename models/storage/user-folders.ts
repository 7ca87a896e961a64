// Each system's usual folders. `env-paths` gives the same ones, but throws as it is imported if the user has no home.
import { lstatSync, mkdirSync, mkdtempSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";

const NAME = "nlmspell";
let temporaryHome: string | undefined;

export function userFolder(kind: "cache" | "config"): string {
  const { platform, env } = process;
  const isCache = kind === "cache";
  if (platform === "darwin") return join(home(), "Library", isCache ? "Caches" : "Preferences", NAME);
  if (platform !== "win32") return join(env[`XDG_${kind.toUpperCase()}_HOME`] || join(home(), `.${kind}`), NAME);
  return isCache
    ? join(env.LOCALAPPDATA || join(home(), "AppData/Local"), NAME, "Cache")
    : join(env.APPDATA || join(home(), "AppData/Roaming"), NAME, "Config");
}

/** A container's user may have no home. A private temporary folder then stands in for it. */
function home(): string {
  try {
    if (isAbsolute(homedir())) return homedir();
  } catch {
    // Neither HOME nor the system's list of users names one.
  }
  temporaryHome ??= privateFolder(join(tmpdir(), `${NAME}-${process.getuid?.() ?? "user"}`));
  return temporaryHome;
}

/** Anyone can take a name in the temporary folder first, and a cache of theirs could dictate our fixes. */
function privateFolder(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    const stats = lstatSync(path);
    const isOurs = stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
    return isOurs ? path : mkdtempSync(`${path}-`);
  } catch {
    // Nothing can be stored. Under this path, reads find nothing and writes fail with a message.
    return join(process.execPath, "no-home");
  }
}
