import { execFile } from "node:child_process";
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

function probeNative(): Promise<Native> {
  native ??= new Promise((resolve) => {
    if (!isNativeInstalled()) return resolve({ lack: "is not installed" });
    execFile(
      process.execPath,
      [builtPath("lib/tfjs-probe.cjs")],
      { timeout: LONGEST_SELF_TEST_MS },
      (error, stdout) => {
        const ending = `its process ended with ${error?.signal ?? error?.code ?? 0}`;
        const answer = error ? undefined : /^\{.*\}$/m.exec(stdout)?.[0];
        const { hasGpu, failure } = answer ? JSON.parse(answer) : { hasGpu: false, failure: ending };
        resolve({ hasGpu, lack: failure && `failed its self-test: ${failure}` });
      },
    );
  });
  return native;
}
