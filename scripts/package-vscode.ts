// Packs dist/ and the extension into a .vsix. Usage: npm run package:vscode -- [--target PLATFORM-ARCH] [--out FILE]
import { appendFileSync, cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import manifest from "../client-vscode/manifest.json" with { type: "json" };
import { FORMATS } from "../core/prose/formats.ts";
import own from "../package.json" with { type: "json" };
import { noticesOf, packagesOf } from "./third-party.ts";

const root = join(import.meta.dirname, "..");
const { values } = parseArgs({ options: { target: { type: "string" }, out: { type: "string" } } });
const target = values.target ?? `${process.platform}-${process.arch}`;
const libraries = join("dist/bin/napi-v6", ...target.split("-"));
if (!/^\w+-\w+$/.test(target) || !existsSync(join(root, libraries))) {
  console.error(`There is no onnxruntime for ${target}. A target is linux, darwin or win32, with -x64 or -arm64.`);
  process.exit(2);
}

const languageIds = FORMATS.flatMap((format) => format.languageIds);
const folder = mkdtempSync(join(tmpdir(), "nlmspell-vsix-"));
try {
  const copy = (from: string, to: string = from): void =>
    cpSync(join(root, from), join(folder, to), { recursive: true });
  cpSync(join(root, "dist"), join(folder, "dist"), {
    recursive: true,
    filter: (path) => path !== join(root, "dist/bin"),
  });
  for (const path of [
    libraries,
    "models/data",
    "language-configuration.json",
    "LICENSE",
    "THIRD-PARTY.md",
    "CHANGELOG.md",
  ])
    copy(path);
  copy("client-vscode/README.md", "README.md");
  const { metafile } = await build({
    metafile: true,
    absWorkingDir: root,
    entryPoints: ["client-vscode/extension.ts"],
    outfile: join(folder, manifest.main),
    bundle: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
    define: { LANGUAGE_IDS: JSON.stringify(languageIds) },
  });
  appendFileSync(join(folder, "dist/NOTICES.txt"), noticesOf(packagesOf(root, Object.keys(metafile.inputs))));
  const { version, description, license } = own;
  const activationEvents = languageIds.map((id) => `onLanguage:${id}`);
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ ...manifest, version, description, license, activationEvents }),
  );
  writeFileSync(join(folder, ".vscodeignore"), "");
  const packagePath = resolve(values.out ?? join(root, `nlmspell-${version}-${target}.vsix`));
  await createVSIX({
    cwd: folder,
    packagePath,
    target,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
