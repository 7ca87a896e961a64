// Makes dist/lib: the bundled programs, and the entry points and types of the package. Makes dist/page too.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { JsonSchema } from "@valibot/to-json-schema";
import { type BuildOptions, build } from "esbuild";
import { builtPath } from "../models/storage/paths.ts";
import { SCHEMA } from "./generate.ts";

/** The command line and the library share nearly all their code, so one bundle serves both. */
const MAIN = `
  export * as api from "./api/index.ts";
  export const runCommandLine = () => import("./cli/main.ts");
`;

/** Returns the source files that went into the bundles, relative to `root`. */
export async function bundle(root: string): Promise<string[]> {
  const options = {
    metafile: true,
    absWorkingDir: root,
    bundle: true,
    platform: "node",
    target: "node20",
    // An ES module bundle could not serve the dependencies' dynamic requires.
    format: "cjs",
    define: { "import.meta.dirname": "__dirname" },
    // The ES modules of the first two need `import.meta`, and the UMD build of the last hides its requires.
    alias: {
      "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs",
      tinyglobby: "./node_modules/tinyglobby/dist/index.cjs",
      "jsonc-parser": "jsonc-parser/lib/esm/main.js",
    },
    // Proxies that a PAC script chooses are left out, since they would add a whole JavaScript engine.
    external: ["*.node", "pac-proxy-agent"],
    // Each start parses a whole bundle, and keeps its text in memory. Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    logLevel: "warning",
  } satisfies BuildOptions;
  const results = await Promise.all([
    build({ ...options, stdin: { contents: MAIN, resolveDir: root }, outfile: builtPath("lib/main.cjs") }),
    build({
      ...options,
      // The model's process is started once for each core, so it has a small bundle of its own.
      entryPoints: {
        "model-process": "api/engine/model-process/child.ts",
        "tfjs-probe": "models/runtime/tfjs-probe.ts",
        "tfjs-wasm": "models/runtime/tfjs-wasm.ts",
      },
      outdir: builtPath("lib"),
      outExtension: { ".js": ".cjs" },
    }),
    build({
      metafile: true,
      absWorkingDir: root,
      entryPoints: ["web/page/index.html", "web/page/main.ts", "web/page/style.css"],
      loader: { ".html": "copy" },
      bundle: true,
      outdir: builtPath("page"),
    }),
  ]);

  const names = Object.keys(await import("../api/index.ts")).join(", ");
  const types = declarations(root);
  const entryPoints = {
    "cli.cjs": '#!/usr/bin/env node\nrequire("./main.cjs").runCommandLine();\n',
    "index.cjs": 'module.exports = require("./main.cjs").api;\n',
    "index.mjs": `import api from "./index.cjs";\nexport const { ${names} } = api;\n`,
    "index.d.cts": types,
    "index.d.mts": types,
  };
  for (const [name, text] of Object.entries(entryPoints))
    writeFileSync(builtPath(`lib/${name}`), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

function typeOf(schema: JsonSchema): string {
  const { type, items, properties, required, additionalProperties } = schema;
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (type === "array") return `ReadonlyArray<${typeOf(items as JsonSchema)}>`;
  if (type !== "object") return String(type);
  if (!properties) return `Readonly<Record<string, ${typeOf(additionalProperties as JsonSchema)}>>`;
  const fields = Object.entries(properties as Record<string, JsonSchema>).map(
    ([key, one]) =>
      `/** ${one.description} */\nreadonly ${key}${required?.includes(key) ? "" : "?"}: ${typeOf(one)};\n`,
  );
  return `{\n${fields.join("")}}`;
}

/** The public types as one file that imports nothing, since users have none of our dependencies. */
function declarations(root: string): string {
  const folder = mkdtempSync(join(tmpdir(), "nlmspell-types-"));
  try {
    const flags = [
      "--ignoreConfig",
      "--declaration",
      "--emitDeclarationOnly",
      "--noCheck",
      "--noResolve",
      "--outDir",
      folder,
    ];
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    execFileSync(process.execPath, [tsc, ...flags, "api/types.ts", "api/index.ts"], { cwd: root, stdio: "inherit" });
    const text = ["types.d.ts", "index.d.ts"]
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .join("")
      .replace(/^.* from "\.\/types\.ts";\r?\n/gm, "")
      .replace(/^import .*settings\.ts";/m, () => `type Settings = ${typeOf(SCHEMA)};`);
    if (/^(import|export) .* from "|import\("/m.test(text))
      throw new Error("the public types must all be in api/types.ts");
    return text;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
