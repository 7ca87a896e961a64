// Packs dist/ and the extension into a .vsix for each platform.
// Usage: npm run package:vscode -- [--target PLATFORM-ARCH]… [--out FILE] [--images URL]
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import manifest from "../client-vscode/manifest.json" with { type: "json" };
import own from "../package.json" with { type: "json" };
import { noticesOf, packagesOf } from "./third-party.ts";

const LIBRARIES = "dist/bin/napi-v6";
const FILES = ["models/data", "language-configuration.json", "LICENSE", "THIRD-PARTY.md", "CHANGELOG.md"];

const root = join(import.meta.dirname, "..");
const { values } = parseArgs({
  options: { target: { type: "string", multiple: true }, out: { type: "string" }, images: { type: "string" } },
});
const known = readdirSync(join(root, LIBRARIES)).flatMap((platform) =>
  readdirSync(join(root, LIBRARIES, platform)).map((architecture) => `${platform}-${architecture}`),
);
// A file holds one platform, which is this machine's unless another is named.
const targets = values.target ?? (values.out ? [`${process.platform}-${process.arch}`] : known);
if (targets.some((target) => !known.includes(target)) || (values.out && targets.length > 1)) {
  console.error(`The targets are ${known.join(", ")}, and --out takes one of them.`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), "nlmspell-vsix-"));
try {
  await assemble();
  for (const target of targets) {
    rmSync(join(folder, "dist/bin"), { recursive: true, force: true });
    copy(join(LIBRARIES, ...target.split("-")));
    await createVSIX({
      cwd: folder,
      packagePath: resolve(values.out ?? join(root, `nlmspell-${own.version}-${target}.vsix`)),
      target,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function copy(from: string, to: string = from): void {
  cpSync(join(root, from), join(folder, to), { recursive: true, filter: (path) => path !== join(root, "dist/bin") });
}

/** All that is the same on every platform. */
async function assemble(): Promise<void> {
  for (const path of ["dist", ...FILES]) copy(path);
  copy("client-vscode/media", "media");
  copy("docs/vscode.png", "media/vscode.png");
  // VS Code and the Marketplace load the picture on an extension's page only from the web, where docs/ must be published.
  const page = readFileSync(join(root, "client-vscode/README.md"), "utf8");
  writeFileSync(
    join(folder, "README.md"),
    page.replace("../docs/", `${values.images?.replace(/\/$/, "") ?? "media"}/`),
  );
  const { metafile } = await build({
    metafile: true,
    absWorkingDir: root,
    entryPoints: ["client-vscode/extension.ts"],
    outfile: join(folder, manifest.main),
    bundle: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  appendFileSync(join(folder, "dist/NOTICES.txt"), noticesOf(packagesOf(root, Object.keys(metafile.inputs))));
  const { version, description, license } = own;
  writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version, description, license }));
  writeFileSync(join(folder, ".vscodeignore"), "");
}
