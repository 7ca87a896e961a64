import { join } from "node:path";
import { defineConfig } from "vitest/config";

// The global set-up runs in this process, and installs the model here.
const cache = join(import.meta.dirname, ".cache/tests");
process.env.NLMSPELL_CACHE_DIR = cache;

const slow = {
  // The tests must not read or change the settings and words of whoever runs them, nor meet results of earlier runs.
  env: {
    NLMSPELL_CONFIG_DIR: join(import.meta.dirname, ".cache/no-settings"),
    NLMSPELL_CACHE_DIR: cache,
    DICPATH: join(import.meta.dirname, "node_modules"),
  },
  chaiConfig: { truncateThreshold: 400 },
  testTimeout: 180_000,
  hookTimeout: 180_000,
  globalSetup: "test/support/install-model.ts",
  setupFiles: "test/support/forget-results.ts",
};
/** Each needs something that `npm ci` does not install, or takes long. */
const APART = ["editors", "system", "package", "tfjs", "windows", "large-models"];

export default defineConfig({
  test: {
    // The model uses every core, so files that ran side by side would only slow each other down.
    fileParallelism: false,
    projects: [
      { test: { ...slow, name: "product", include: ["test/**/*.test.ts"], exclude: [`test/{${APART}}/**`] } },
      // A part of "product" that needs no download and starts no process.
      { test: { ...slow, name: "quick", globalSetup: [], include: ["test/{core,research}/**/*.test.ts"] } },
      ...APART.map((name) => ({ test: { ...slow, name, include: [`test/${name}/*.test.ts`] } })),
    ],
  },
});
