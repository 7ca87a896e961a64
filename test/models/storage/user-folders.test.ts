import { chmodSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../../support/process.ts";

vi.mock("node:os", async (original) => ({ ...(await original<object>()), homedir: vi.fn() }));
afterEach(() => void vi.unstubAllEnvs());

async function cacheWith(home: () => string, temporary = scratchFolder()) {
  vi.resetModules();
  vi.mocked(homedir).mockImplementation(home);
  vi.stubEnv("TMPDIR", temporary).stubEnv("XDG_CACHE_HOME", undefined);
  return (await import("../../../models/storage/user-folders.ts")).userFolder("cache");
}

function unknownUser(): string {
  throw new Error("uv_os_homedir returned ENOENT");
}

test("the cache is in the home folder", async () => {
  expect(await cacheWith(() => "/home/a")).toBe("/home/a/.cache/nlmspell");
});

test.each([unknownUser, () => ""])(
  "without a home it is in a temporary folder, which must be private",
  async (home) => {
    const temporary = scratchFolder();
    const cache = await cacheWith(home, temporary);
    const standIn = dirname(dirname(cache));
    expect([dirname(standIn), statSync(standIn).mode & 0o777]).toEqual([temporary, 0o700]);
    expect(await cacheWith(home, temporary)).toBe(cache);
    chmodSync(standIn, 0o777);
    expect(await cacheWith(home, temporary)).not.toBe(cache);
  },
);
