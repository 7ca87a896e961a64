import { join } from "node:path";
import { expect, test } from "vitest";
import { openSafetensors } from "../../models/network/safetensors.ts";
import { writeSafetensors } from "../../research/training/write-safetensors.ts";
import { scratchFolder } from "../support/process.ts";

function fileOf(dtype: string, bits: number[]) {
  const header = Buffer.from(
    JSON.stringify({ [dtype]: { dtype, shape: [bits.length], data_offsets: [0, 2 * bits.length] } }),
  );
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    Buffer.from(Uint16Array.from(bits).buffer),
  ]);
}

test("weights may be in several files and in any of three precisions", () => {
  const folder = scratchFolder({
    "model-1.safetensors": fileOf("F16", [0x3c00, 0xc100, 0x0001, 0]),
    "model-2.safetensors": fileOf("BF16", [0x3f80, 0xc020]),
    "model-3.safetensors": fileOf("I16", [1]),
  });
  const matrix = { rows: 2, columns: 1, data: Float32Array.of(0.25, -7) };
  writeSafetensors(join(folder, "model-4.safetensors"), [["transformer.own", matrix]]);
  const weights = openSafetensors(folder);
  expect([...weights("F16").data, ...weights("BF16").data]).toEqual([1, -2.5, 2 ** -24, 0, 1, -2.5]);
  expect(weights("own")).toEqual(matrix);
  expect(() => weights("I16")).toThrow("stores I16 as I16");
  expect(() => weights("other")).toThrow("no tensor named other");
});
