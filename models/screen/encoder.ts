// The screen's network: BERT's encoder at the size of MiniLM-L6, with one head that tags each token and one that
// points to the word that was meant.
import { TAG_COUNT } from "../../core/screen/tags.ts";
import type { Operations, Shapes } from "../network/operations.ts";

export const SCREEN_POSITIONS = 128;
export const SCREEN_WIDTH = 384;
export const WORD_EMBEDDINGS = "embeddings.word_embeddings.weight";
export const SHAPE_EMBEDDINGS = "embeddings.shape_embeddings.weight";
export const PIECE_BIASES = "meant.piece_bias";
const POSITION_EMBEDDINGS = "embeddings.position_embeddings.weight";
const SHAPES = 8;
const LAYERS = 6;
const INNER_WIDTH = 1536;
const ATTENTION = { heads: 12, keyValueHeads: 12, headWidth: 32 };
const EPSILON = 1e-12;

/** The logits of the tags and, with the second head, a query that scores a word by its embeddings. */
export function screenOutputs<Value>(ops: Operations<Value>, namesWords: boolean): Value[] {
  const dense = (x: Value, name: string): Value => ops.linear(x, `${name}.weight`, `${name}.bias`);
  const norm = (x: Value, name: string): Value =>
    ops.layerNorm(x, `${name}.LayerNorm.weight`, `${name}.LayerNorm.bias`, EPSILON);
  const residual = (x: Value, added: Value, name: string): Value =>
    norm(ops.add(x, dense(added, `${name}.dense`)), name);

  const besides = ops.add(ops.embed(POSITION_EMBEDDINGS, "positions"), ops.embed(SHAPE_EMBEDDINGS, "shapes"));
  let stream = norm(ops.add(ops.embed(WORD_EMBEDDINGS), besides), "embeddings");
  for (let index = 0; index < LAYERS; index++) {
    const layer = `encoder.layer.${index}`;
    const [queries, keys, values] = ["query", "key", "value"].map((part) =>
      dense(stream, `${layer}.attention.self.${part}`),
    );
    stream = residual(stream, ops.attend(queries, keys, values, ATTENTION), `${layer}.attention.output`);
    stream = residual(stream, ops.gelu(dense(stream, `${layer}.intermediate.dense`)), `${layer}.output`);
  }
  return [dense(stream, "tags"), ...(namesWords ? [norm(ops.gelu(dense(stream, "meant.dense")), "meant")] : [])];
}

/** Without the second head. */
export function screenShapes(vocabularySize: number): Shapes {
  const dense = (name: string, outputs = SCREEN_WIDTH, inputs = SCREEN_WIDTH): Shapes => ({
    [`${name}.weight`]: [outputs, inputs],
    [`${name}.bias`]: [1, outputs],
  });
  const norm = (name: string): Shapes => ({
    [`${name}.LayerNorm.weight`]: [1, SCREEN_WIDTH],
    [`${name}.LayerNorm.bias`]: [1, SCREEN_WIDTH],
  });
  const layers = Array.from({ length: LAYERS }, (_, index) => `encoder.layer.${index}`).flatMap((layer) => [
    ...["self.query", "self.key", "self.value", "output.dense"].map((part) => dense(`${layer}.attention.${part}`)),
    norm(`${layer}.attention.output`),
    dense(`${layer}.intermediate.dense`, INNER_WIDTH),
    dense(`${layer}.output.dense`, SCREEN_WIDTH, INNER_WIDTH),
    norm(`${layer}.output`),
  ]);
  const embeddings = {
    [WORD_EMBEDDINGS]: [vocabularySize, SCREEN_WIDTH],
    [POSITION_EMBEDDINGS]: [SCREEN_POSITIONS, SCREEN_WIDTH],
    [SHAPE_EMBEDDINGS]: [SHAPES, SCREEN_WIDTH],
  };
  return Object.assign({}, embeddings, norm("embeddings"), ...layers, dense("tags", TAG_COUNT));
}
