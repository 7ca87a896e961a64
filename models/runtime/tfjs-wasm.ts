// A bundle of its own, since it is large and seldom needed.
import * as tf from "@tensorflow/tfjs";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import { builtPath } from "../storage/paths.ts";
import type { Tfjs } from "./tfjs-native.ts";

export async function startWasm(): Promise<Tfjs> {
  const path = builtPath("tfjs.wasm");
  setWasmPaths({
    "tfjs-backend-wasm.wasm": path,
    "tfjs-backend-wasm-simd.wasm": path,
    "tfjs-backend-wasm-threaded-simd.wasm": path,
  });
  if (!(await tf.setBackend("wasm"))) throw new Error("the WebAssembly back end of tfjs did not start");
  return tf;
}
