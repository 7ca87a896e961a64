import { join } from "node:path";
import { defineConfig } from "vitest/config";

// The tests must not read or change the settings and words of whoever runs them.
const env = { NLMSPELL_CONFIG_DIR: join(import.meta.dirname, ".cache/no-settings") };
const slow = {
  env,
  chaiConfig: { truncateThreshold: 400 },
  testTimeout: 180_000,
  hookTimeout: 180_000,
  globalSetup: "test/support/install-model.ts",
};

export default defineConfig({
  test: {
    // The model uses every core, so files that ran side by side would only slow each other down.
    fileParallelism: false,
    projects: [
      { test: { ...slow, name: "product", include: ["test/**/*.test.ts"], exclude: ["test/{editors,package}/**"] } },
      { test: { ...slow, name: "editors", include: ["test/editors/*.test.ts"] } },
      { test: { ...slow, name: "package", include: ["test/package/*.test.ts"] } },
    ],
  },
});
