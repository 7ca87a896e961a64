// Prints the figures of docs/performance.md. Usage: npm run bench -- DATA [SECTION…]
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { DataFolder } from "../research/evaluation/data-folder.ts";

// The results that a run leaves must neither come from the user's cache nor end up in it.
process.env.NLMSPELL_CACHE_DIR = join(import.meta.dirname, "../.cache/tests");
process.env.NLMSPELL_CONFIG_DIR = join(import.meta.dirname, "../.cache/no-settings");
const { againstCspell, scaling, wholeDocuments } = await import("./speed/command-line.ts");
const { againstBaseline } = await import("./speed/baseline.ts");
const { growth, latency, memory, workspace } = await import("./speed/server.ts");
const { serveLatency, serveMemory } = await import("./speed/serve.ts");

const SECTIONS: Record<string, (data: DataFolder) => Promise<void> | void> = {
  documents: wholeDocuments,
  cspell: againstCspell,
  baseline: againstBaseline,
  latency,
  memory,
  workspace,
  growth,
  scaling,
  serve: serveLatency,
  "serve-memory": serveMemory,
};

const [folder, ...wanted] = process.argv.slice(2);
const data = new DataFolder(folder);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const name of wanted.length > 0 ? wanted : Object.keys(SECTIONS)) {
  if (!Object.hasOwn(SECTIONS, name)) throw new Error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
  await SECTIONS[name](data);
}
