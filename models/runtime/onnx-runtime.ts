type OnnxRuntime = typeof import("onnxruntime-node");

/** What the bundled libraries were linked against. */
const NEEDS: Partial<Record<NodeJS.Platform, string>> = {
  win32: "Windows on x64 or arm64 with the Microsoft Visual C++ Redistributable (2015 to 2022)",
  darwin: "macOS 13.4 or later",
};
const NEEDS_ELSEWHERE = "Linux on x64 or arm64 with glibc 2.27 or later (not musl, as in Alpine)";

let loading: Promise<OnnxRuntime> | undefined;

/** Loads onnxruntime's native library, or says what this machine lacks for it. */
export function loadOnnxRuntime(): Promise<OnnxRuntime> {
  // The pinned version uploads no telemetry; later ones do, unless this is set before they load.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  loading ??= import("onnxruntime-node").catch((error: Error) => {
    const cause = error.message.split(/\r?\n/)[0];
    throw new Error(`onnxruntime does not load (${cause}); it needs ${NEEDS[process.platform] ?? NEEDS_ELSEWHERE}`);
  });
  return loading;
}
