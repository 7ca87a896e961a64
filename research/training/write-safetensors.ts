import type { Matrix } from "../../models/network/operations.ts";
import type { TensorEntry } from "../../models/network/safetensors.ts";
import { writeAtomically } from "../../models/storage/atomic-write.ts";

export function writeSafetensors(
  path: string,
  tensors: readonly (readonly [string, Matrix])[],
  notes: Record<string, string> = {},
): void {
  let end = 0;
  const entries = tensors.map(([name, { rows, columns, data }]): [string, TensorEntry] => {
    end += data.byteLength;
    return [
      name,
      { dtype: "F32", shape: rows === 1 ? [columns] : [rows, columns], data_offsets: [end - data.byteLength, end] },
    ];
  });
  const header = Buffer.from(JSON.stringify({ __metadata__: notes, ...Object.fromEntries(entries) }));
  const arrays = [BigUint64Array.of(BigInt(header.length)), header, ...tensors.map(([, { data }]) => data)];
  writeAtomically(
    path,
    Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength))),
  );
}
