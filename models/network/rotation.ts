// A few huge activations ruin plain 8-bit arithmetic. Rotating the network's inner spaces spreads them over all
// channels and leaves its function as it was (the idea of QuaRot, Ashkboos et al. 2024). No calibration data is needed.
import { attentionShapeOf, FINAL_NORM, type InnerRotation, type LlamaConfig } from "./llama.ts";
import { EMBEDDINGS, HEAD, type Matrix, transpose, type Weights } from "./operations.ts";

const BLOCK = 64;
export const INNER_ROTATION: InnerRotation = { matrix: "hadamard", size: BLOCK };

export function canRotate(config: LlamaConfig): boolean {
  return [config.hidden_size, config.intermediate_size, attentionShapeOf(config).headWidth].every(
    (width) => width % BLOCK === 0,
  );
}

/** The weights for `llama(config, INNER_ROTATION)`. */
export function rotateLlamaWeights(weights: Weights): Weights {
  /** A matrix that reads the residual stream also takes over the scale of the norm before it. */
  function reader(name: string, norm: string): Matrix {
    const matrix = weights(name);
    const scale = weights(norm).data;
    for (let index = 0; index < matrix.data.length; index++) matrix.data[index] *= scale[index % matrix.columns];
    return rotateStream(matrix);
  }

  return (name) => {
    if (name === INNER_ROTATION.matrix) return hadamard(identity(BLOCK));
    if (name === EMBEDDINGS) return rotateStream(weights(name));
    if (name === HEAD) return subtractMeanRow(reader(name, FINAL_NORM));
    if (name.endsWith("norm.weight")) {
      const scale = weights(name);
      scale.data.fill(1);
      return scale;
    }
    const layer = name.replace(/(self_attn|mlp)\..*/, "");
    if (/[qk]_proj/.test(name)) return reader(name, `${layer}input_layernorm.weight`);
    if (/v_proj/.test(name)) return onOutputs(hadamard, reader(name, `${layer}input_layernorm.weight`));
    if (/(gate|up)_proj/.test(name)) return reader(name, `${layer}post_attention_layernorm.weight`);
    // What is left, `o` and `down`, reads values that were mixed in blocks and writes the stream.
    return onOutputs(rotateStream, hadamard(weights(name)));
  };
}

function onOutputs(rotate: (matrix: Matrix) => Matrix, matrix: Matrix): Matrix {
  return transpose(rotate(transpose(matrix)));
}

/**
 * One fixed orthogonal map of each row: a Hadamard transform within blocks, then a Hartley transform across them.
 * In this factored form it takes about 15 operations for each weight, where a dense matrix would take the row's width.
 */
function rotateStream(matrix: Matrix): Matrix {
  const { data, columns } = hadamard(matrix);
  const blocks = columns / BLOCK;
  const hartley = Float64Array.from({ length: blocks * blocks }, (_, index) => {
    const angle = (2 * Math.PI * Math.floor(index / blocks) * (index % blocks)) / blocks;
    return (Math.cos(angle) + Math.sin(angle)) / Math.sqrt(blocks);
  });
  const lane = new Float64Array(blocks);
  for (let row = 0; row < data.length; row += columns) {
    for (let first = row; first < row + BLOCK; first++) {
      for (let block = 0; block < blocks; block++) lane[block] = data[first + block * BLOCK];
      for (let block = 0; block < blocks; block++) {
        let sum = 0;
        for (let other = 0; other < blocks; other++) sum += hartley[block * blocks + other] * lane[other];
        data[first + block * BLOCK] = sum;
      }
    }
  }
  return matrix;
}

/** The orthonormal Walsh-Hadamard transform of each block of each row, in place. */
function hadamard(matrix: Matrix): Matrix {
  const { data } = matrix;
  for (let block = 0; block < data.length; block += BLOCK) {
    for (let stride = 1; stride < BLOCK; stride *= 2) {
      for (let group = block; group < block + BLOCK; group += 2 * stride) {
        for (let index = group; index < group + stride; index++) {
          const upper = data[index + stride];
          data[index + stride] = (data[index] - upper) * Math.SQRT1_2;
          data[index] = (data[index] + upper) * Math.SQRT1_2;
        }
      }
    }
  }
  return matrix;
}

/** Softmax does not notice, and the rest is smaller to quantize. */
function subtractMeanRow(matrix: Matrix): Matrix {
  const { data, rows, columns } = matrix;
  const mean = new Float64Array(columns);
  for (let index = 0; index < data.length; index++) mean[index % columns] += data[index] / rows;
  for (let index = 0; index < data.length; index++) data[index] -= mean[index % columns];
  return matrix;
}

function identity(size: number): Matrix {
  const data = Float32Array.from({ length: size * size }, (_, index) => (index % (size + 1) === 0 ? 1 : 0));
  return { rows: size, columns: size, data };
}
