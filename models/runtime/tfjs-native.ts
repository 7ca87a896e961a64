import { createRequire } from "node:module";
import util from "node:util";
import type * as TensorFlow from "@tensorflow/tfjs";
import { builtPath } from "../storage/paths.ts";

export type Tfjs = typeof TensorFlow;
export type Tensor = TensorFlow.Tensor;

export const NATIVE_PACKAGE = "@tensorflow/tfjs-node-gpu";
/** Resolves packages from our own folder, so that a document's project cannot supply the package. */
export const requireOwn = createRequire(builtPath("lib/cli.cjs"));

export function isNativeInstalled(): boolean {
  try {
    requireOwn.resolve(NATIVE_PACKAGE);
    return true;
  } catch {
    return false;
  }
}

export function requireNative(): Tfjs {
  // The package calls these two, and Node 23 removed the first.
  Object.assign(util, {
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
    isArray: Array.isArray,
  });
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  // TensorFlow otherwise takes nearly all of the card's memory at once, and a second process gets none.
  process.env.TF_FORCE_GPU_ALLOW_GROWTH ??= "true";
  return requireOwn(NATIVE_PACKAGE);
}
