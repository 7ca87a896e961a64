// The screen's network: BERT's encoder at the size of MiniLM-L6, with a layer on top that gives each token a tag.
import { TAG_COUNT } from "../../core/screen/tags.ts";
import type { NetworkDefinition, Operations, Shapes } from "../network/operations.ts";

export const SCREEN_LAYERS = 6;
export const SCREEN_POSITIONS = 128;
export const WORD_EMBEDDINGS = "embeddings.word_embeddings.weight";
export const POSITION_EMBEDDINGS = "embeddings.position_embeddings.weight";
const WIDTH = 384;
const INNER_WIDTH = 1536;
const ATTENTION = { heads: 12, keyValueHeads: 12, headWidth: 32 };
const EPSILON = 1e-12;

/** It sees both sides of a token because the batch's mask lets it. */
export const SCREEN_NETWORK: NetworkDefinition = {
  stateWidth: SCREEN_LAYERS * 2 * WIDTH,
  vocabularySize: TAG_COUNT,
  positions: SCREEN_POSITIONS,
  logits<Value>(ops: Operations<Value>): Value {
    const dense = (x: Value, name: string): Value => ops.addBias(ops.linear(x, `${name}.weight`), `${name}.bias`);
    const norm = (x: Value, name: string): Value =>
      ops.layerNorm(x, `${name}.LayerNorm.weight`, `${name}.LayerNorm.bias`, EPSILON);
    const residual = (x: Value, added: Value, name: string): Value =>
      norm(ops.add(x, dense(added, `${name}.dense`)), name);

    let stream = norm(ops.add(ops.embed(WORD_EMBEDDINGS), ops.embedPositions(POSITION_EMBEDDINGS)), "embeddings");
    for (let index = 0; index < SCREEN_LAYERS; index++) {
      const layer = `encoder.layer.${index}`;
      const [queries, keys, values] = ["query", "key", "value"].map((part) =>
        dense(stream, `${layer}.attention.self.${part}`),
      );
      stream = residual(stream, ops.attend(queries, keys, values, ATTENTION), `${layer}.attention.output`);
      stream = residual(stream, ops.gelu(dense(stream, `${layer}.intermediate.dense`)), `${layer}.output`);
    }
    return dense(stream, "tags");
  },
};

export function screenShapes(vocabularySize: number): Shapes {
  const dense = (name: string, outputs = WIDTH, inputs = WIDTH): Shapes => ({
    [`${name}.weight`]: [outputs, inputs],
    [`${name}.bias`]: [1, outputs],
  });
  const norm = (name: string): Shapes => ({
    [`${name}.LayerNorm.weight`]: [1, WIDTH],
    [`${name}.LayerNorm.bias`]: [1, WIDTH],
  });
  const layers = Array.from({ length: SCREEN_LAYERS }, (_, index) => `encoder.layer.${index}`).flatMap((layer) => [
    ...["self.query", "self.key", "self.value", "output.dense"].map((part) => dense(`${layer}.attention.${part}`)),
    norm(`${layer}.attention.output`),
    dense(`${layer}.intermediate.dense`, INNER_WIDTH),
    dense(`${layer}.output.dense`, WIDTH, INNER_WIDTH),
    norm(`${layer}.output`),
  ]);
  const embeddings = { [WORD_EMBEDDINGS]: [vocabularySize, WIDTH], [POSITION_EMBEDDINGS]: [SCREEN_POSITIONS, WIDTH] };
  return Object.assign({}, embeddings, norm("embeddings"), ...layers, dense("tags", TAG_COUNT));
}
