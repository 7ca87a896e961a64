import { closeSync, openSync, readSync } from "node:fs";
import type { Weights } from "./operations.ts";

interface TensorEntry {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

export function openSafetensors(path: string): Weights {
  const headerLength = Number(new DataView(readRange(path, 0, 8)).getBigUint64(0, true));
  const header: Record<string, TensorEntry | undefined> = JSON.parse(
    new TextDecoder().decode(readRange(path, 8, headerLength)),
  );
  return (name) => {
    const entry = header[name];
    if (!entry) throw new Error(`${path} has no tensor named ${name}`);
    if (entry.dtype !== "BF16") throw new Error(`${path} stores ${name} as ${entry.dtype}, not BF16`);
    const [start, end] = entry.data_offsets;
    // A bfloat16 is the upper half of a float32.
    const bits = new Uint32Array(new Uint16Array(readRange(path, 8 + headerLength + start, end - start)));
    for (let index = 0; index < bits.length; index++) bits[index] <<= 16;
    const columns = entry.shape[entry.shape.length - 1];
    return { rows: bits.length / columns, columns, data: new Float32Array(bits.buffer) };
  };
}

function readRange(path: string, position: number, length: number): ArrayBuffer {
  const bytes = new Uint8Array(length);
  const file = openSync(path, "r");
  try {
    if (readSync(file, bytes, 0, length, position) !== length) throw new Error(`${path} is cut short`);
  } finally {
    closeSync(file);
  }
  return bytes.buffer;
}
