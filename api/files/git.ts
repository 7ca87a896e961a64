import { spawnSync } from "node:child_process";
import { builtPath } from "../../models/storage/paths.ts";

/** Runs git in a repository, and returns what it prints. */
export function git(root: string, args: readonly string[]): Buffer {
  // In a hook, these name the hook's repository, which may not be this one.
  const { GIT_DIR: _folder, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...env } = process.env;
  // core.fsmonitor names a program to run, and an unpacked archive may bring its own .git/config.
  const { status, stdout, stderr, error } = spawnSync("git", ["-C", root, "-c", "core.fsmonitor=", ...args], {
    // Windows looks for a program in the current folder first, which may be a cloned repository.
    cwd: builtPath(""),
    env,
    maxBuffer: 2 ** 30,
    windowsHide: true,
  });
  if (status === 0) return stdout;
  throw new Error(`git ${args.join(" ")} failed: ${error?.message ?? stderr.toString().trim().split("\n")[0]}`);
}
