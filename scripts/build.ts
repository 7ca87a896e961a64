// Makes dist/: the lexicon's tables, the grammars, Hunspell, the bundled programs, and onnxruntime's native libraries.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pack } from "../core/lexicon/packed.ts";
import { FORMATS } from "../core/prose/formats.ts";
import { embeddedNgramTables } from "../models/embedded/embedded.ts";
import { WEIGHTS_FILE } from "../models/network/safetensors.ts";
import { SCREEN_CHECKSUM, SHIPPED_SCREEN } from "../models/screen/open-screen.ts";
import { checksumOf } from "../models/storage/checksum.ts";
import { builtPath } from "../models/storage/paths.ts";
import own from "../package.json" with { type: "json" };
import { engineVersion } from "../research/evaluation/engine-version.ts";
import { bundle } from "./bundle.ts";
import { buildLanguageTables } from "./lexicon/language-tables.ts";
import { buildLexiconTables } from "./lexicon/lexicon-tables.ts";
import { buildMisspellingTable } from "./lexicon/misspellings.ts";
import { buildNamePartTable } from "./lexicon/word-lists.ts";
import { billOfMaterials, dataPackageFolders, noticesOf, otherNotices, packagesOf } from "./third-party.ts";

const root = join(import.meta.dirname, "..");

rmSync(builtPath(""), { recursive: true, force: true });
mkdirSync(builtPath(""));
const { bucketWords, ...lexicon } = buildLexiconTables(embeddedNgramTables());
writeFileSync(builtPath("lexicon.bin"), pack(lexicon));
writeFileSync(builtPath("word-index.bin"), bucketWords);
writeFileSync(builtPath("misspellings.bin"), pack(buildMisspellingTable()));
writeFileSync(builtPath("name-parts.bin"), pack(buildNamePartTable()));
writeFileSync(builtPath("languages.bin"), pack(buildLanguageTables()));

const grammars = FORMATS.flatMap(({ grammar }) => grammar ?? []);
const wasmFiles = [
  ["runtime", "web-tree-sitter/web-tree-sitter.wasm"],
  ...grammars.map((name) => [name, `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`]),
];
for (const [name, file] of wasmFiles) cpSync(join(root, "node_modules", file), builtPath(`grammars/${name}.wasm`));

cpSync(
  join(root, "node_modules/@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm"),
  builtPath("tfjs.wasm"),
);

// Hunspell stays in files of its own, which its licence lets a user replace.
cpSync(join(root, "node_modules/hunspell-wasm/wasm/hunspell.js"), builtPath("hunspell/hunspell.mjs"));
cpSync(join(root, "node_modules/hunspell-wasm/wasm/hunspell.wasm"), builtPath("hunspell/hunspell.wasm"));
writeFileSync(builtPath("engine-version.txt"), engineVersion());
writeFileSync(builtPath(SCREEN_CHECKSUM), checksumOf(join(SHIPPED_SCREEN, WEIGHTS_FILE)) as string);

// As a dependency, onnxruntime-node would run an install script that fetches CUDA from outside the registry, and fails
// without it. So its JavaScript is bundled, and finds its libraries at ../bin as it does in its own package.
// The DirectX libraries stay out: onnxruntime loads them only to run on a GPU, and they are not open source.
cpSync(join(root, "node_modules/onnxruntime-node/bin"), builtPath("bin"), {
  recursive: true,
  filter: (path) => !/(DirectML|dxcompiler|dxil)\.dll$/.test(path),
});

const packages = packagesOf(root, [...(await bundle(root)), ...dataPackageFolders(root)]);
writeFileSync(builtPath("NOTICES.txt"), noticesOf(packages) + otherNotices());
writeFileSync(builtPath("sbom.cdx.json"), billOfMaterials(own, packages));
