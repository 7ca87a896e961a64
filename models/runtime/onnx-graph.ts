import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import onnxProto, { type onnx as Onnx } from "onnx-proto";
import type { Matrix } from "../network/operations.ts";

const { AttributeProto, ModelProto, TensorProto } = onnxProto.onnx;

export const GRAPH_FILE = "model.onnx";
const WEIGHTS_FILE = "weights.bin";
/** onnxruntime maps external tensors into memory, which needs offsets on page boundaries. */
const ALIGNMENT = 4096;
/** Shape inference cannot see into external tensors, so small ones stay in the graph. */
const LARGEST_INLINE_BYTES = 1024;
const MOST_SHARED_NUMBERS = 8;
/** Any other attribute holds integers. */
const FLOAT_ATTRIBUTES = ["alpha", "epsilon"];

type TensorData = Float32Array | Int8Array | Uint8Array | BigInt64Array;
type Attributes = Record<string, number | number[]>;

/** Writes an ONNX model into a folder. Weights go to disk as they come; values are known by their names. */
export class OnnxGraph {
  readonly #folder: string;
  readonly #nodes: Onnx.INodeProto[] = [];
  readonly #constants = new Map<string, Onnx.ITensorProto>();
  readonly #inputs: Onnx.IValueInfoProto[] = [];
  readonly #outputs: Onnx.IValueInfoProto[] = [];
  #weightBytes = 0;
  #names = 0;

  constructor(folder: string) {
    this.#folder = folder;
    writeFileSync(join(folder, WEIGHTS_FILE), "");
  }

  input(name: string, type: "FLOAT" | "INT32", shape: readonly (number | string)[]): string {
    const dim = shape.map((size) => (typeof size === "number" ? { dimValue: size } : { dimParam: size }));
    this.#inputs.push({ name, type: { tensorType: { elemType: TensorProto.DataType[type], shape: { dim } } } });
    return name;
  }

  output(name: string, value: string): void {
    this.#nodes.push({ opType: "Identity", input: [value], output: [name] });
    this.#outputs.push({ name, type: { tensorType: { elemType: TensorProto.DataType.FLOAT } } });
  }

  constant(data: TensorData, dims: number[]): string {
    const [bytes, dataType] = [new Uint8Array(data.buffer, data.byteOffset, data.byteLength), dataTypeOf(data)];
    const isInline = bytes.length <= LARGEST_INLINE_BYTES;
    // Every layer asks for the same few numbers, which are then stored once.
    const name = data.length <= MOST_SHARED_NUMBERS ? `c${dataType}[${dims}]${data}` : `c${this.#names++}`;
    this.#constants.set(name, { name, dims, dataType, ...(isInline ? { rawData: bytes } : this.#store(bytes)) });
    return name;
  }

  integers(values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt), [values.length]);
  }

  matrix({ data, rows, columns }: Matrix): string {
    return this.constant(data, [rows, columns]);
  }

  vector({ data }: Matrix): string {
    return this.constant(data, [data.length]);
  }

  reshape(x: string, shape: number[]): string {
    return this.node("Reshape", [x, this.integers(shape)]);
  }

  /** Adds a standard operator, or one of onnxruntime's own as `com.microsoft:Name`. */
  node(operator: string, inputs: string[], attributes: Attributes = {}): string {
    const output = `v${this.#names++}`;
    const [opType, domain] = operator.split(":").reverse();
    this.#nodes.push({ opType, domain, input: inputs, output: [output], attribute: toAttributes(attributes) });
    return output;
  }

  save(): void {
    const graph = {
      name: "network",
      node: this.#nodes,
      initializer: [...this.#constants.values()],
      input: this.#inputs,
      output: this.#outputs,
    };
    const opsetImport = [{ version: 17 }, { domain: "com.microsoft", version: 1 }];
    writeFileSync(join(this.#folder, GRAPH_FILE), ModelProto.encode({ irVersion: 8, opsetImport, graph }).finish());
  }

  #store(bytes: Uint8Array): Onnx.ITensorProto {
    const place = { location: WEIGHTS_FILE, offset: this.#weightBytes, length: bytes.length };
    const padding = new Uint8Array((ALIGNMENT - (bytes.length % ALIGNMENT)) % ALIGNMENT);
    for (const part of [bytes, padding]) appendFileSync(join(this.#folder, WEIGHTS_FILE), part);
    this.#weightBytes += bytes.length + padding.length;
    return {
      dataLocation: TensorProto.DataLocation.EXTERNAL,
      externalData: Object.entries(place).map(([key, value]) => ({ key, value: String(value) })),
    };
  }
}

function dataTypeOf(data: TensorData): Onnx.TensorProto.DataType {
  if (data instanceof Float32Array) return TensorProto.DataType.FLOAT;
  if (data instanceof Int8Array) return TensorProto.DataType.INT8;
  return data instanceof Uint8Array ? TensorProto.DataType.UINT8 : TensorProto.DataType.INT64;
}

function toAttributes(attributes: Attributes): Onnx.IAttributeProto[] {
  return Object.entries(attributes).map(([name, value]) => {
    if (Array.isArray(value)) return { name, type: AttributeProto.AttributeType.INTS, ints: value };
    if (FLOAT_ATTRIBUTES.includes(name)) return { name, type: AttributeProto.AttributeType.FLOAT, f: value };
    return { name, type: AttributeProto.AttributeType.INT, i: value };
  });
}
