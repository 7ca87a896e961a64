import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import type { Weights } from "./operations.ts";

export const WEIGHTS_FILE = "model.safetensors";

export interface TensorEntry {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

/** The format's own limit. */
const LARGEST_HEADER = 100_000_000;

const DECODERS: Record<string, ((bytes: ArrayBuffer) => Float32Array) | undefined> = {
  F32: (bytes) => new Float32Array(bytes),
  I8: (bytes) => new Float32Array(new Int8Array(bytes)),
  // A bfloat16 is the upper half of a float32.
  BF16: (bytes) => new Float32Array(shiftedUp(bytes).buffer),
  F16(bytes) {
    const bits = shiftedUp(bytes);
    for (let index = 0; index < bits.length; index++) bits[index] = (bits[index] >> 3) & 0x8fffe000;
    // The exponent is still biased by 15, and not by 127.
    return new Float32Array(bits.buffer).map((value) => value * 2 ** 112);
  },
};

/** The tensors of a model's folder, in one file or in several. */
export function openSafetensors(folder: string): Weights {
  const names = readdirSync(folder).filter((name) => /^model.*\.safetensors$/.test(name));
  if (names.length === 0) throw new Error(`it has no ${WEIGHTS_FILE}`);
  const files = names.map((name) => readSafetensors(join(folder, name)));
  return (name) => {
    // GPT-2 is saved with this prefix and without it.
    for (const stored of [name, `transformer.${name}`]) {
      const file = files.find(({ has }) => has(stored));
      if (file) return file.weights(stored);
    }
    throw new Error(`its weights have no tensor named ${name}`);
  };
}

export function readSafetensors(path: string): {
  weights: Weights;
  has(name: string): boolean;
  bytesOf(name: string): ArrayBuffer;
  notes: Record<string, string>;
} {
  const headerLength = Number(new DataView(readRange(path, 0, 8)).getBigUint64(0, true));
  if (headerLength > LARGEST_HEADER) throw new Error(`${path} is not a safetensors file`);
  const header = JSON.parse(new TextDecoder().decode(readRange(path, 8, headerLength)));
  function bytesOf(name: string): ArrayBuffer {
    const [start, end] = (header[name] as TensorEntry).data_offsets;
    return readRange(path, 8 + headerLength + start, end - start);
  }
  return {
    bytesOf,
    notes: header.__metadata__ ?? {},
    has: (name) => name in header,
    weights(name) {
      const { dtype, shape }: TensorEntry = header[name];
      const data = DECODERS[dtype]?.(bytesOf(name));
      if (!data) throw new Error(`${path} stores ${name} as ${dtype}, not as ${Object.keys(DECODERS).join(" or ")}`);
      const columns = shape.at(-1) ?? 1;
      return { rows: data.length / columns, columns, data };
    },
  };
}

function shiftedUp(bytes: ArrayBuffer): Int32Array {
  const bits = new Int32Array(new Uint16Array(bytes));
  for (let index = 0; index < bits.length; index++) bits[index] <<= 16;
  return bits;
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
