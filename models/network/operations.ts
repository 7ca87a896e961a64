/**
 * What a network is written in. A runtime either computes each operation or records it in a graph.
 * Values have a row for each token; weights are given by name.
 */
export interface Operations<Value> {
  /** The table's rows for one of the batch's inputs, which is its tokens by default. */
  embed(table: string, input?: keyof Inputs): Value;
  /** `x` times the transpose of a matrix of shape [outputs, inputs]. */
  linear(x: Value, matrix: string, bias?: string): Value;
  /** The same for each block of `size` columns, with a small matrix that stays in float32. */
  linearInBlocks(x: Value, matrix: string, size: number): Value;
  rmsNorm(x: Value, scale: string, epsilon: number): Value;
  layerNorm(x: Value, scale: string, bias: string, epsilon: number): Value;
  add(a: Value, b: Value): Value;
  multiply(a: Value, b: Value): Value;
  silu(x: Value): Value;
  /** In its approximation by a hyperbolic tangent. */
  gelu(x: Value): Value;
  /** Rotary position embedding of each head, by the batch's positions. */
  rotary(x: Value, frequencies: readonly number[]): Value;
  /** Attends to the past and the batch under its mask, and adds the keys, then the values, to the batch's states. */
  attend(queries: Value, keys: Value, values: Value, shape: AttentionShape): Value;
  /** Marks where only the rows go on whose next token is asked for. A runtime may drop the others. */
  asked(x: Value): Value;
}

/** Each has a number for every token. Only the screen has shapes. */
export interface Inputs {
  readonly tokens: Int32Array;
  readonly positions: Int32Array;
  readonly shapes?: Int32Array;
}

/** A network in which every token of a sequence sees every other. */
export type EncoderDefinition = <Value>(operations: Operations<Value>) => Value[];

/** A graph cannot follow a recurrence through a tree of tokens, so only tfjs has these. */
export interface RecurrentOperations<Value> extends Operations<Value> {
  /** Given what the inputs add to the four gates. Adds the outputs, then the cells, to the batch's states. */
  lstm(gates: Value, recurrentMatrix: string): Value;
  relu(x: Value): Value;
}

export interface AttentionShape {
  readonly heads: number;
  readonly keyValueHeads: number;
  readonly headWidth: number;
}

export interface NetworkSize {
  readonly stateWidth: number;
  readonly vocabularySize: number;
  /** Tokens further on than this share the last position. */
  readonly positions: number;
}

export interface NetworkDefinition extends NetworkSize {
  logits<Value>(operations: Operations<Value>): Value;
}

export interface RecurrentDefinition extends NetworkSize {
  logits<Value>(operations: RecurrentOperations<Value>): Value;
}

export const EMBEDDINGS = "model.embed_tokens.weight";
export const HEAD = "lm_head.weight";

/** The rows and columns of each weight. */
export type Shapes = Readonly<Record<string, readonly [number, number]>>;

/** A network with tied embeddings holds no head of its own. */
export function withHead<T>(isTied: boolean, weights: (name: string) => T): (name: string) => T {
  return (name) => weights(name === HEAD && isTied ? EMBEDDINGS : name);
}

/** Row-major; a vector has one row. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly data: Float32Array;
}

/** Reads one tensor at a time, so that a whole model is never in memory. The caller may change the result. */
export type Weights = (name: string) => Matrix;

/** The most tokens of one text. A window has at most four for each character. */
export const MAX_POSITIONS = 4096;

/** The cosines and the sines of the rotary angles, with a row for each position. */
export function rotaryWaves(positions: Int32Array, frequencies: readonly number[]): Matrix[] {
  const [rows, columns] = [positions.length, frequencies.length];
  const angles = [...positions].flatMap((position) => frequencies.map((frequency) => position * frequency));
  return [Math.cos, Math.sin].map((wave) => ({ rows, columns, data: Float32Array.from(angles, wave) }));
}

export function transpose({ rows, columns, data }: Matrix): Matrix {
  const turned = new Float32Array(data.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) turned[column * rows + row] = data[row * columns + column];
  }
  return { rows: columns, columns: rows, data: turned };
}
