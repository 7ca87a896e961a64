// Named typed arrays in one buffer, which are used in place without parsing.
// Layout: the header's length (32 bits), a JSON header, then each array on a 4-byte boundary. Little-endian.
const ARRAY_TYPES = { Uint8Array, Int8Array, Uint16Array, Uint32Array, Float32Array };

type PackedArray = Uint8Array | Int8Array | Uint16Array | Uint32Array | Float32Array;
type Header = [name: string, type: keyof typeof ARRAY_TYPES, length: number][];
export type Tables<T> = { readonly [Name in keyof T]: PackedArray };

export function pack<T extends Tables<T>>(tables: T): Uint8Array {
  const arrays: [string, PackedArray][] = Object.entries(tables);
  const header = new TextEncoder().encode(
    JSON.stringify(arrays.map(([name, array]) => [name, array.constructor.name, array.length])),
  );
  const parts = [Uint32Array.of(header.length), header, ...arrays.map(([, array]) => array)];
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + aligned(part.byteLength), 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), offset);
    offset += aligned(part.byteLength);
  }
  return bytes;
}

export function unpack<T extends Tables<T>>(bytes: Uint8Array): T {
  const [headerLength] = new Uint32Array(bytes.buffer, bytes.byteOffset, 1);
  const header: Header = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + headerLength)));
  let offset = bytes.byteOffset + 4 + aligned(headerLength);
  const entries = header.map(([name, type, length]) => {
    const array = new ARRAY_TYPES[type](bytes.buffer as ArrayBuffer, offset, length);
    offset += aligned(array.byteLength);
    return [name, array];
  });
  return Object.fromEntries(entries);
}

function aligned(length: number): number {
  return Math.ceil(length / 4) * 4;
}
