import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { builtPath } from "../../models/storage/paths.ts";

/** Lists the tracked files, and the others that git does not ignore. */
export const LIST_FILES = ["--literal-pathspecs", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"];

/** Runs git in a repository, and returns what it prints. */
export function git(root: string, args: readonly string[], input?: string): Buffer {
  const { status, stdout, stderr, error } = spawnSync("git", ...invocation(root, args, input));
  if (status === 0) return stdout;
  throw new Error(`git ${args.join(" ")} failed: ${error?.message ?? stderr.toString().trim().split("\n")[0]}`);
}

/** It does not hold up the thread, since it takes a while in a large repository. */
export async function gitFiles(root: string): Promise<string[]> {
  const { stdout } = await promisify(execFile)("git", ...invocation(root, LIST_FILES));
  return String(stdout).split("\0").slice(0, -1);
}

function invocation(root: string, args: readonly string[], input?: string): [string[], object] {
  // In a hook, these name the hook's repository, which may not be this one.
  const { GIT_DIR: _folder, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...env } = process.env;
  // core.fsmonitor names a program to run, and an unpacked archive may bring its own .git/config.
  // Windows looks for a program in the current folder first, which may be a cloned repository.
  return [
    ["-C", root, "-c", "core.fsmonitor=", ...args],
    { cwd: builtPath(""), env, input, maxBuffer: 2 ** 30, windowsHide: true },
  ];
}
