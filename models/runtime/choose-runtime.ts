import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { cacheFolder, ensureFolder } from "../storage/cache.ts";
import { builtPath } from "../storage/paths.ts";
import { loadOnnxRuntime } from "./onnx-runtime.ts";
import { isNativeInstalled, NATIVE_PACKAGE, requireNative, requireOwn, type Tfjs } from "./tfjs-native.ts";

export const RUNTIME_NAMES = ["auto", "onnx", "tfjs"] as const;
export type RuntimeName = (typeof RUNTIME_NAMES)[number];

export interface Runtime {
  readonly name: "onnx" | "tfjs";
  /** Which it is and why, for the user. */
  readonly description: string;
}

/** The result of the native binding's self-test. */
interface Native {
  readonly hasGpu?: boolean;
  /** Why it cannot be used. */
  readonly lack?: string;
}

const LONGEST_SELF_TEST_MS = 60_000;
const RESULT = "result.json";
let native: Promise<Native> | undefined;

export async function chooseRuntime(wanted: RuntimeName): Promise<Runtime> {
  if (wanted === "onnx") return { name: "onnx", description: "onnxruntime, as asked" };
  const { hasGpu, lack } = await probeNative();
  if (hasGpu) return { name: "tfjs", description: `${NATIVE_PACKAGE} on the GPU, where it passed its self-test` };
  if (wanted === "auto")
    return { name: "onnx", description: `onnxruntime, since ${NATIVE_PACKAGE} ${lack ?? "finds no GPU"}` };
  return {
    name: "tfjs",
    description: lack
      ? `tfjs on WebAssembly, since ${NATIVE_PACKAGE} ${lack}`
      : `${NATIVE_PACKAGE}, natively on the CPU, since it finds no GPU`,
  };
}

/** Whether a network would run on a GPU. Where the native binding is installed, the first call runs its self-test. */
export async function runsOnGpu(wanted: RuntimeName = "auto"): Promise<boolean> {
  return wanted !== "onnx" && (await probeNative()).hasGpu === true;
}

/** Fails if this machine cannot load the runtime. tfjs always loads, since it can fall back on WebAssembly. */
export async function assertRuntimeLoads(wanted: RuntimeName): Promise<void> {
  if ((await chooseRuntime(wanted)).name === "onnx") await loadOnnxRuntime();
}

/** The native binding if it works, and else the WebAssembly back end. */
export async function loadTfjs(): Promise<Tfjs> {
  if (!(await probeNative()).lack) return requireNative();
  return (requireOwn(builtPath("lib/tfjs-wasm.cjs")) as typeof import("./tfjs-wasm.ts")).startWasm();
}

/** The result is kept for as long as the binding, Node and the choice of libraries and devices stay the same. */
function probeNative(): Promise<Native> {
  native ??= (async () => {
    if (!isNativeInstalled()) return { lack: "is not installed" };
    const binding = join(requireOwn.resolve(NATIVE_PACKAGE), "../../lib/napi-v8/tfjs_binding.node");
    const { LD_LIBRARY_PATH, LD_PRELOAD, CUDA_VISIBLE_DEVICES } = process.env;
    const built = statSync(binding, { throwIfNoEntry: false })?.mtimeMs;
    const setUp = JSON.stringify([binding, built, process.version, LD_LIBRARY_PATH, LD_PRELOAD, CUDA_VISIBLE_DEVICES]);
    const folder = join(selfTestFolder(), createHash("sha256").update(setUp).digest("hex").slice(0, 16));
    const run = async (scratch: string): Promise<void> =>
      writeFileSync(join(scratch, RESULT), JSON.stringify(await selfTest()));
    // A cache that is read-only costs time, and changes no result.
    return ensureFolder(folder, run).then(() => JSON.parse(readFileSync(join(folder, RESULT), "utf8")), selfTest);
  })();
  return native;
}

export function selfTestFolder(): string {
  return join(cacheFolder(), "self-tests");
}

async function selfTest(): Promise<Native> {
  const probe = promisify(execFile)(process.execPath, [builtPath("lib/tfjs-probe.cjs")], {
    timeout: LONGEST_SELF_TEST_MS,
  });
  const { hasGpu, failure } = await probe
    .then(({ stdout }) => JSON.parse(/^\{.*\}$/m.exec(stdout)?.[0] ?? ""))
    .catch((error) => ({ failure: `its process ended with ${error.signal ?? error.code ?? 0}` }));
  return { hasGpu, lack: failure && `failed its self-test: ${failure}` };
}
