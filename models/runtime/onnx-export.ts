import { cached } from "../../core/helpers/memo.ts";
import {
  type AttentionShape,
  type EncoderDefinition,
  type Inputs,
  type Matrix,
  type NetworkDefinition,
  type Operations,
  rotaryTable,
  transpose,
  type Weights,
} from "../network/operations.ts";
import { OnnxGraph } from "./onnx-graph.ts";

export type Precision = "float32" | "int8";

/** Two products of an unsigned byte and such a weight cannot overflow AVX2's 16-bit sums. */
const LARGEST_WEIGHT = 63;
const LARGEST_BYTE = 127;
const INT64 = 7;
const FLOAT = 1;

/** Records a network as an ONNX graph from `inputsOfRun` to a `BatchResult`. */
export function exportOnnx(
  definition: NetworkDefinition,
  weights: Weights,
  precision: Precision,
  folder: string,
): void {
  const graph = new OnnxGraph(folder);
  graph.input("tokens", "INT32", ["tokens"]);
  graph.input("positions", "INT32", [1, "tokens"]);
  graph.input("past", "FLOAT", ["past", definition.stateWidth]);
  graph.input("mask", "FLOAT", ["blocks", 1, 1, "height", "width"]);
  graph.input("queryRows", "INT32", ["blocks", "height"]);
  graph.input("keyRows", "INT32", ["blocks", "width"]);
  graph.input("paddedRows", "INT32", ["tokens"]);
  const operations = new GraphOperations(graph, weights, precision);
  // Picking inside the graph keeps a whole vocabulary of floats for each token out of JavaScript.
  const all = graph.node("LogSoftmax", [definition.logits(operations)], { axis: -1 });
  const flat = graph.node("Reshape", [all, graph.integers([-1])]);
  graph.output("logProbabilities", graph.node("Gather", [flat, graph.input("picks", "INT32", ["picks"])]));
  graph.output("states", graph.node("Concat", operations.states, { axis: 1 }));
  graph.save();
}

/** Records an encoder as a graph in 8 bits, which reads one sequence in a run. */
export function exportEncoder(definition: EncoderDefinition, weights: Weights, folder: string): void {
  const graph = new OnnxGraph(folder);
  for (const name of ["tokens", "positions", "shapes"]) graph.input(name, "INT32", [1, "tokens"]);
  for (const [index, value] of definition(new EncoderOperations(graph, weights, "int8")).entries())
    graph.output(`output${index}`, value);
  graph.save();
}

class GraphOperations implements Operations<string> {
  readonly states: string[] = [];
  protected readonly graph: OnnxGraph;
  protected readonly weights: Weights;
  readonly #precision: Precision;
  readonly #quantized = new Map<string, { bytes: string; largest: string }>();
  #rotaryInputs?: string[];

  constructor(graph: OnnxGraph, weights: Weights, precision: Precision) {
    this.graph = graph;
    this.weights = weights;
    this.#precision = precision;
  }

  embed(table: string, input: keyof Inputs = "tokens"): string {
    const graph = this.graph;
    const matrix = this.weights(table);
    if (this.#precision === "float32") return graph.node("Gather", [this.#matrix(matrix), this.#reshape(input, [-1])]);
    if (input !== "tokens") return graph.node("Gather", [this.#matrix(matrix), input]);
    const { bytes, scales } = quantizeRows(matrix, LARGEST_BYTE, "as is");
    const rows = graph.node("Gather", [graph.constant(bytes, [matrix.rows, matrix.columns]), input]);
    const rowScales = graph.node("Gather", [graph.constant(scales, [matrix.rows, 1]), input]);
    return this.multiply(graph.node("Cast", [rows], { to: FLOAT }), rowScales);
  }

  linear(x: string, name: string, bias?: string): string {
    const product =
      this.#precision === "float32"
        ? this.graph.node("MatMul", [x, this.#matrix(transpose(this.weights(name)))])
        : this.#quantizedProduct(x, name);
    return bias ? this.add(product, this.vector(bias)) : product;
  }

  linearInBlocks(x: string, name: string, size: number): string {
    const matrix = this.#matrix(transpose(this.weights(name)));
    return this.#reshape(this.graph.node("MatMul", [this.#reshape(x, [0, -1, size]), matrix]), [0, -1]);
  }

  rmsNorm(x: string, scale: string, epsilon: number): string {
    return this.graph.node("SimplifiedLayerNormalization", [x, this.vector(scale)], {
      axis: -1,
      epsilon: { float: epsilon },
    });
  }

  layerNorm(x: string, scale: string, bias: string, epsilon: number): string {
    return this.graph.node("LayerNormalization", [x, this.vector(scale), this.vector(bias)], {
      epsilon: { float: epsilon },
    });
  }

  add(a: string, b: string): string {
    return this.graph.node("Add", [a, b]);
  }

  multiply(a: string, b: string): string {
    return this.graph.node("Mul", [a, b]);
  }

  silu(x: string): string {
    return this.graph.node("com.microsoft:QuickGelu", [x], { alpha: { float: 1 } });
  }

  gelu(x: string): string {
    return this.graph.node("com.microsoft:FastGelu", [x]);
  }

  rotary(x: string, frequencies: readonly number[]): string {
    const graph = this.graph;
    this.#rotaryInputs ??= [
      graph.node("Cast", ["positions"], { to: INT64 }),
      this.#matrix(rotaryTable(frequencies, Math.cos)),
      this.#matrix(rotaryTable(frequencies, Math.sin)),
    ];
    const batched = graph.node("Unsqueeze", [x, graph.integers([0])]);
    const turned = graph.node("com.microsoft:RotaryEmbedding", [batched, ...this.#rotaryInputs]);
    return graph.node("Squeeze", [turned, graph.integers([0])]);
  }

  attend(queries: string, keys: string, values: string, shape: AttentionShape): string {
    const graph = this.graph;
    // [tokens, width] becomes [blocks, key-value heads, heads that share one, rows of a block, head width].
    const byHead = (x: string, rows: string): string => {
      const heads = this.#reshape(x, [0, shape.keyValueHeads, -1, shape.headWidth]);
      return graph.node("Transpose", [graph.node("Gather", [heads, rows])], { perm: [0, 2, 3, 1, 4] });
    };
    const [allKeys, allValues] = [keys, values].map((state) => byHead(this.#withPast(state, shape), "keyRows"));
    const scores = graph.node("com.microsoft:FusedMatMul", [byHead(queries, "queryRows"), allKeys], {
      transB: 1,
      alpha: { float: shape.headWidth ** -0.5 },
    });
    const attention = graph.node("Softmax", [this.add(scores, "mask")], { axis: -1 });
    const mixed = graph.node("Transpose", [graph.node("MatMul", [attention, allValues])], { perm: [0, 3, 1, 2, 4] });
    return graph.node("Gather", [this.#reshape(mixed, [-1, shape.heads * shape.headWidth]), "paddedRows"]);
  }

  asked(x: string): string {
    return this.graph.node("Gather", [x, this.graph.input("rows", "INT32", ["rows"])]);
  }

  /** Its transpose in bytes, and a scale for each output. */
  protected quantizedMatrix(name: string): string[] {
    const matrix = this.weights(name);
    const { bytes, scales } = quantizeRows(matrix, LARGEST_WEIGHT, "transposed");
    return [this.graph.constant(bytes, [matrix.columns, matrix.rows]), this.graph.constant(scales, [matrix.rows])];
  }

  #quantizedProduct(x: string, name: string): string {
    const [[matrix, scales], { bytes, largest }] = [this.quantizedMatrix(name), this.#quantize(x)];
    const inputs = [bytes, matrix, this.#scalar(1 / LARGEST_BYTE), scales, this.#zeroPoint()];
    return this.multiply(this.graph.node("com.microsoft:MatMulIntegerToFloat", inputs), largest);
  }

  #withPast(state: string, shape: AttentionShape): string {
    const width = shape.keyValueHeads * shape.headWidth;
    const start = this.states.length * width;
    this.states.push(state);
    const bounds = [start, start + width, 1].map((value) => this.graph.integers([value]));
    return this.graph.node("Concat", [this.graph.node("Slice", ["past", ...bounds]), state], { axis: 0 });
  }

  /** Quantizes activations. With a scale for each row, a token scores the same alone, in a batch or resumed from a cache. */
  #quantize(x: string): { bytes: string; largest: string } {
    return cached(this.#quantized, x, () => {
      const graph = this.graph;
      const magnitude = graph.node("ReduceMax", [graph.node("Abs", [x])], { axes: [-1] });
      const largest = this.add(magnitude, this.#scalar(1e-12));
      const unit = graph.node("Div", [x, largest]);
      return {
        largest,
        bytes: graph.node("QuantizeLinear", [unit, this.#scalar(1 / LARGEST_BYTE), this.#zeroPoint()]),
      };
    });
  }

  #reshape(x: string, shape: number[]): string {
    return this.graph.node("Reshape", [x, this.graph.integers(shape)]);
  }

  #matrix({ data, rows, columns }: Matrix): string {
    return this.graph.constant(data, [rows, columns]);
  }

  protected vector(name: string): string {
    const { data } = this.weights(name);
    return this.graph.constant(data, [data.length]);
  }

  #scalar(value: number): string {
    return this.graph.constant(Float32Array.of(value), []);
  }

  #zeroPoint(): string {
    return this.graph.constant(Uint8Array.of(128), []);
  }
}

/** With no past, no mask and no other sequence in its batch, an encoder can use onnxruntime's fused operators. */
class EncoderOperations extends GraphOperations {
  override linear(x: string, name: string, bias?: string): string {
    const inputs = [x, ...this.quantizedMatrix(name), "", bias ? this.vector(bias) : ""];
    return this.graph.node("com.microsoft:DynamicQuantizeMatMul", inputs);
  }

  override attend(queries: string, keys: string, values: string, { heads }: AttentionShape): string {
    return this.graph.node("com.microsoft:MultiHeadAttention", [queries, keys, values], { num_heads: heads });
  }
}

function quantizeRows(
  { data, rows, columns }: Matrix,
  limit: number,
  layout: "as is" | "transposed",
): { bytes: Int8Array; scales: Float32Array } {
  const bytes = new Int8Array(data.length);
  const scales = new Float32Array(rows);
  const [rowStep, columnStep] = layout === "transposed" ? [1, rows] : [columns, 1];
  for (let row = 0; row < rows; row++) {
    const values = data.subarray(row * columns, (row + 1) * columns);
    let largest = 1e-12;
    for (let column = 0; column < columns; column++) largest = Math.max(largest, Math.abs(values[column]));
    scales[row] = largest / limit;
    for (let column = 0; column < columns; column++) {
      bytes[row * rowStep + column * columnStep] = Math.round(values[column] / scales[row]);
    }
  }
  return { bytes, scales };
}
