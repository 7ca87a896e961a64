import * as v from "valibot";
import {
  type AttentionShape,
  HEAD,
  type NetworkDefinition,
  type Operations,
  transpose,
  type Weights,
} from "./operations.ts";

/** The fields of a GPT-2 model's `config.json` that shape the network. */
export const GPT2_CONFIG = v.object({
  model_type: v.literal("gpt2"),
  n_embd: v.number(),
  n_head: v.number(),
  n_layer: v.number(),
  n_positions: v.number(),
  vocab_size: v.number(),
  layer_norm_epsilon: v.optional(v.number(), 1e-5),
  tie_word_embeddings: v.optional(v.boolean(), true),
  activation_function: v.optional(v.picklist(["gelu_new", "gelu_fast", "gelu_pytorch_tanh", "gelu"])),
  scale_attn_weights: v.optional(v.literal(true)),
  scale_attn_by_inverse_layer_idx: v.optional(v.literal(false)),
});
export type Gpt2Config = v.InferOutput<typeof GPT2_CONFIG>;

const PROJECTIONS = ["query", "key", "value"];

export function gpt2(config: Gpt2Config): NetworkDefinition {
  const shape: AttentionShape = {
    heads: config.n_head,
    keyValueHeads: config.n_head,
    headWidth: config.n_embd / config.n_head,
  };
  return {
    stateWidth: config.n_layer * 2 * config.n_embd,
    vocabularySize: config.vocab_size,
    positions: config.n_positions,
    logits<Value>(ops: Operations<Value>): Value {
      const norm = (x: Value, name: string): Value =>
        ops.layerNorm(x, `${name}.weight`, `${name}.bias`, config.layer_norm_epsilon);
      const dense = (x: Value, name: string): Value => ops.linear(x, `${name}.weight`, `${name}.bias`);
      let stream = ops.add(ops.embed("wte.weight"), ops.embed("wpe.weight", "positions"));
      for (let layer = 0; layer < config.n_layer; layer++) {
        const input = norm(stream, `h.${layer}.ln_1`);
        const [queries, keys, values] = PROJECTIONS.map((part) => dense(input, `h.${layer}.attn.${part}`));
        stream = ops.add(stream, dense(ops.attend(queries, keys, values, shape), `h.${layer}.attn.c_proj`));
        const inner = ops.gelu(dense(norm(stream, `h.${layer}.ln_2`), `h.${layer}.mlp.c_fc`));
        stream = ops.add(stream, dense(inner, `h.${layer}.mlp.c_proj`));
      }
      return ops.linear(norm(ops.asked(stream), "ln_f"), config.tie_word_embeddings ? "wte.weight" : HEAD);
    },
  };
}

/** GPT-2's files hold a layer's matrices as [inputs, outputs], and the three of attention as one. */
export function gpt2Weights(file: Weights): Weights {
  const turned: Weights = (name) => (/\.c_\w+\.weight$/.test(name) ? transpose(file(name)) : file(name));
  return (name) => {
    const third = PROJECTIONS.findIndex((part) => name.includes(`.${part}.`));
    if (third < 0) return turned(name);
    const { rows, columns, data } = turned(name.replace(PROJECTIONS[third], "c_attn"));
    const size = data.length / 3;
    const own = data.slice(third * size, (third + 1) * size);
    return rows === 1 ? { rows, columns: size, data: own } : { rows: rows / 3, columns, data: own };
  };
}
