import { cached } from "../../core/helpers/memo.ts";
import {
  type AttentionShape,
  type EncoderDefinition,
  MAX_POSITIONS,
  type Matrix,
  type NetworkDefinition,
  type Operations,
  rotaryWaves,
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
const ALL_POSITIONS = new Int32Array(MAX_POSITIONS).map((_, position) => position);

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
  const states: string[] = [];
  const logits = definition.logits(graphOperations(graph, weights, precision, states));
  // Picking inside the graph keeps a whole vocabulary of floats for each token out of JavaScript.
  const all = graph.node("LogSoftmax", [logits], { axis: -1 });
  const flat = graph.reshape(all, [-1]);
  graph.output("logProbabilities", graph.node("Gather", [flat, graph.input("picks", "INT32", ["picks"])]));
  graph.output("states", graph.node("Concat", states, { axis: 1 }));
  graph.save();
}

/** Records an encoder as a graph in 8 bits, which reads one sequence in a run. */
export function exportEncoder(definition: EncoderDefinition, weights: Weights, folder: string): void {
  const graph = new OnnxGraph(folder);
  for (const name of ["tokens", "positions", "shapes"]) graph.input(name, "INT32", [1, "tokens"]);
  // With no past, no mask and no other sequence in its batch, it can use onnxruntime's fused operators.
  const outputs = definition<string>({
    ...graphOperations(graph, weights, "int8", []),
    linear(x, name, bias) {
      const inputs = [x, ...quantizedMatrix(graph, weights(name)), "", bias ? graph.vector(weights(bias)) : ""];
      return graph.node("com.microsoft:DynamicQuantizeMatMul", inputs);
    },
    attend: (queries, keys, values, { heads }) =>
      graph.node("com.microsoft:MultiHeadAttention", [queries, keys, values], { num_heads: heads }),
  });
  for (const [index, value] of outputs.entries()) graph.output(`output${index}`, value);
  graph.save();
}

/** Attention adds its keys and values to `states`. */
function graphOperations(
  graph: OnnxGraph,
  weights: Weights,
  precision: Precision,
  states: string[],
): Operations<string> {
  const add = (a: string, b: string): string => graph.node("Add", [a, b]);
  const multiply = (a: string, b: string): string => graph.node("Mul", [a, b]);
  const vector = (name: string): string => graph.vector(weights(name));
  const quantized = new Map<string, { bytes: string; largest: string }>();
  let rotaryInputs: string[] | undefined;

  function quantizedProduct(x: string, name: string): string {
    const [matrix, scales] = quantizedMatrix(graph, weights(name));
    const { bytes, largest } = cached(quantized, x, () => quantizeActivations(graph, x));
    const [step, zero] = byteScale(graph);
    return multiply(graph.node("com.microsoft:MatMulIntegerToFloat", [bytes, matrix, step, scales, zero]), largest);
  }

  function withPast(state: string, shape: AttentionShape): string {
    const width = shape.keyValueHeads * shape.headWidth;
    const start = states.length * width;
    states.push(state);
    const bounds = [start, start + width, 1].map((value) => graph.integers([value]));
    return graph.node("Concat", [graph.node("Slice", ["past", ...bounds]), state], { axis: 0 });
  }

  return {
    embed(table, input = "tokens") {
      const matrix = weights(table);
      if (precision === "float32") return graph.node("Gather", [graph.matrix(matrix), graph.reshape(input, [-1])]);
      if (input !== "tokens") return graph.node("Gather", [graph.matrix(matrix), input]);
      const { bytes, scales } = quantizeRows(matrix, LARGEST_BYTE, "as is");
      const rows = graph.node("Gather", [graph.constant(bytes, [matrix.rows, matrix.columns]), input]);
      const rowScales = graph.node("Gather", [graph.constant(scales, [matrix.rows, 1]), input]);
      return multiply(graph.node("Cast", [rows], { to: FLOAT }), rowScales);
    },
    linear(x, name, bias) {
      const product =
        precision === "float32"
          ? graph.node("MatMul", [x, graph.matrix(transpose(weights(name)))])
          : quantizedProduct(x, name);
      return bias ? add(product, vector(bias)) : product;
    },
    linearInBlocks(x, name, size) {
      const matrix = graph.matrix(transpose(weights(name)));
      return graph.reshape(graph.node("MatMul", [graph.reshape(x, [0, -1, size]), matrix]), [0, -1]);
    },
    rmsNorm: (x, scale, epsilon) =>
      graph.node("SimplifiedLayerNormalization", [x, vector(scale)], { axis: -1, epsilon }),
    layerNorm: (x, scale, bias, epsilon) =>
      graph.node("LayerNormalization", [x, vector(scale), vector(bias)], { epsilon }),
    add,
    multiply,
    silu: (x) => graph.node("com.microsoft:QuickGelu", [x], { alpha: 1 }),
    gelu: (x) => graph.node("com.microsoft:FastGelu", [x]),
    rotary(x, frequencies) {
      rotaryInputs ??= [
        graph.node("Cast", ["positions"], { to: INT64 }),
        ...rotaryWaves(ALL_POSITIONS, frequencies).map((wave) => graph.matrix(wave)),
      ];
      const batched = graph.node("Unsqueeze", [x, graph.integers([0])]);
      const turned = graph.node("com.microsoft:RotaryEmbedding", [batched, ...rotaryInputs]);
      return graph.node("Squeeze", [turned, graph.integers([0])]);
    },
    attend(queries, keys, values, shape) {
      // [tokens, width] becomes [blocks, key-value heads, heads that share one, rows of a block, head width].
      const byHead = (x: string, rows: string): string => {
        const heads = graph.reshape(x, [0, shape.keyValueHeads, -1, shape.headWidth]);
        return graph.node("Transpose", [graph.node("Gather", [heads, rows])], { perm: [0, 2, 3, 1, 4] });
      };
      const [allKeys, allValues] = [keys, values].map((state) => byHead(withPast(state, shape), "keyRows"));
      const factors = [byHead(queries, "queryRows"), allKeys];
      const scores = graph.node("com.microsoft:FusedMatMul", factors, { transB: 1, alpha: shape.headWidth ** -0.5 });
      const attention = graph.node("Softmax", [add(scores, "mask")], { axis: -1 });
      const mixed = graph.node("Transpose", [graph.node("MatMul", [attention, allValues])], { perm: [0, 3, 1, 2, 4] });
      return graph.node("Gather", [graph.reshape(mixed, [-1, shape.heads * shape.headWidth]), "paddedRows"]);
    },
    asked: (x) => graph.node("Gather", [x, graph.input("rows", "INT32", ["rows"])]),
  };
}

/** Its transpose in bytes, and a scale for each output. */
function quantizedMatrix(graph: OnnxGraph, matrix: Matrix): string[] {
  const { bytes, scales } = quantizeRows(matrix, LARGEST_WEIGHT, "transposed");
  return [graph.constant(bytes, [matrix.columns, matrix.rows]), graph.constant(scales, [matrix.rows])];
}

/** With a scale for each row, a token scores the same alone, in a batch or resumed from a cache. */
function quantizeActivations(graph: OnnxGraph, x: string): { bytes: string; largest: string } {
  const magnitude = graph.node("ReduceMax", [graph.node("Abs", [x])], { axes: [-1] });
  const largest = graph.node("Add", [magnitude, graph.constant(Float32Array.of(1e-12), [])]);
  return { largest, bytes: graph.node("QuantizeLinear", [graph.node("Div", [x, largest]), ...byteScale(graph)]) };
}

/** The step and the zero point with which unsigned bytes cover -1 to 1. */
function byteScale(graph: OnnxGraph): string[] {
  return [Float32Array.of(1 / LARGEST_BYTE), Uint8Array.of(128)].map((value) => graph.constant(value, []));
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
