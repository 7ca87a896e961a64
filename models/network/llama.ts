import * as v from "valibot";
import {
  type AttentionShape,
  EMBEDDINGS,
  HEAD,
  MAX_POSITIONS,
  type NetworkDefinition,
  type Operations,
} from "./operations.ts";

const ROPE = v.object({
  rope_type: v.optional(v.picklist(["default", "linear", "llama3"])),
  type: v.optional(v.picklist(["default", "linear", "llama3"])),
  rope_theta: v.optional(v.number()),
  factor: v.optional(v.number(), 1),
  low_freq_factor: v.optional(v.number(), 1),
  high_freq_factor: v.optional(v.number(), 4),
  original_max_position_embeddings: v.optional(v.number(), 8192),
});

/** The fields of a Llama model's `config.json` that shape the network, with Hugging Face's defaults. */
export const LLAMA_CONFIG = v.object({
  model_type: v.literal("llama"),
  hidden_size: v.number(),
  intermediate_size: v.number(),
  num_hidden_layers: v.number(),
  num_attention_heads: v.number(),
  num_key_value_heads: v.nullish(v.number()),
  head_dim: v.nullish(v.number()),
  vocab_size: v.number(),
  rms_norm_eps: v.optional(v.number(), 1e-6),
  rope_theta: v.optional(v.number(), 10_000),
  rope_scaling: v.nullish(ROPE),
  rope_parameters: v.nullish(ROPE),
  tie_word_embeddings: v.optional(v.boolean(), false),
  hidden_act: v.optional(v.literal("silu")),
  attention_bias: v.optional(v.literal(false)),
  mlp_bias: v.optional(v.literal(false)),
});
export type LlamaConfig = v.InferOutput<typeof LLAMA_CONFIG>;

export const FINAL_NORM = "model.norm.weight";

/** A matrix that rotated weights expect on each block of the feed-forward layer's inner values. */
export interface InnerRotation {
  readonly matrix: string;
  readonly size: number;
}

export function llama(config: LlamaConfig, innerRotation?: InnerRotation): NetworkDefinition {
  const shape = attentionShapeOf(config);
  const frequencies = rotaryFrequencies(config, shape.headWidth / 2);
  return {
    stateWidth: config.num_hidden_layers * 2 * shape.keyValueHeads * shape.headWidth,
    vocabularySize: config.vocab_size,
    positions: MAX_POSITIONS,
    logits<Value>(ops: Operations<Value>): Value {
      let stream = ops.embed(EMBEDDINGS);
      for (let layer = 0; layer < config.num_hidden_layers; layer++) {
        const weight = (part: string): string => `model.layers.${layer}.${part}.weight`;

        const attentionInput = ops.rmsNorm(stream, weight("input_layernorm"), config.rms_norm_eps);
        const queries = ops.rotary(ops.linear(attentionInput, weight("self_attn.q_proj")), frequencies);
        const keys = ops.rotary(ops.linear(attentionInput, weight("self_attn.k_proj")), frequencies);
        const values = ops.linear(attentionInput, weight("self_attn.v_proj"));
        stream = ops.add(stream, ops.linear(ops.attend(queries, keys, values, shape), weight("self_attn.o_proj")));

        const feedInput = ops.rmsNorm(stream, weight("post_attention_layernorm"), config.rms_norm_eps);
        const gate = ops.silu(ops.linear(feedInput, weight("mlp.gate_proj")));
        let inner = ops.multiply(gate, ops.linear(feedInput, weight("mlp.up_proj")));
        if (innerRotation) inner = ops.linearInBlocks(inner, innerRotation.matrix, innerRotation.size);
        stream = ops.add(stream, ops.linear(inner, weight("mlp.down_proj")));
      }
      return ops.linear(ops.rmsNorm(ops.asked(stream), FINAL_NORM, config.rms_norm_eps), HEAD);
    },
  };
}

export function attentionShapeOf(config: LlamaConfig): AttentionShape {
  const heads = config.num_attention_heads;
  return {
    heads,
    keyValueHeads: config.num_key_value_heads ?? heads,
    headWidth: config.head_dim ?? config.hidden_size / heads,
  };
}

function rotaryFrequencies(config: LlamaConfig, count: number): number[] {
  const rope = config.rope_parameters ?? config.rope_scaling;
  return Array.from({ length: count }, (_, index) => {
    const frequency = (rope?.rope_theta ?? config.rope_theta) ** (-index / count);
    if (!rope) return frequency;
    // Llama 3 slows only the waves that turn seldom within its first context length.
    const turns = (rope.original_max_position_embeddings * frequency) / (2 * Math.PI);
    const ramp = (turns - rope.low_freq_factor) / (rope.high_freq_factor - rope.low_freq_factor);
    const kept = (rope.rope_type ?? rope.type) === "llama3" ? Math.max(0, Math.min(1, ramp)) : 0;
    return frequency * (kept + (1 - kept) / rope.factor);
  });
}
