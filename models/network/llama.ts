import type { AttentionShape, NetworkDefinition, Operations, Weights } from "./operations.ts";

/** The fields of a Llama model's `config.json` that shape the network. */
export interface LlamaConfig {
  readonly hidden_size: number;
  readonly num_hidden_layers: number;
  readonly num_attention_heads: number;
  readonly num_key_value_heads: number;
  readonly rms_norm_eps: number;
  readonly rope_theta: number;
  readonly vocab_size: number;
  readonly tie_word_embeddings: boolean;
}

export const EMBEDDINGS = "model.embed_tokens.weight";
export const FINAL_NORM = "model.norm.weight";
export const HEAD = "lm_head.weight";

/** A matrix that rotated weights expect on each block of the feed-forward layer's inner values. */
export interface InnerRotation {
  readonly matrix: string;
  readonly size: number;
}

export function llama(config: LlamaConfig, innerRotation?: InnerRotation): NetworkDefinition {
  const shape: AttentionShape = {
    heads: config.num_attention_heads,
    keyValueHeads: config.num_key_value_heads,
    headWidth: config.hidden_size / config.num_attention_heads,
    rotaryBase: config.rope_theta,
  };
  return {
    stateWidth: config.num_hidden_layers * 2 * shape.keyValueHeads * shape.headWidth,
    vocabularySize: config.vocab_size,
    logits<Value>(ops: Operations<Value>): Value {
      let stream = ops.embed(EMBEDDINGS);
      for (let layer = 0; layer < config.num_hidden_layers; layer++) {
        const weight = (part: string): string => `model.layers.${layer}.${part}.weight`;

        const attentionInput = ops.rmsNorm(stream, weight("input_layernorm"), config.rms_norm_eps);
        const queries = ops.rotary(ops.linear(attentionInput, weight("self_attn.q_proj")), shape);
        const keys = ops.rotary(ops.linear(attentionInput, weight("self_attn.k_proj")), shape);
        const values = ops.linear(attentionInput, weight("self_attn.v_proj"));
        stream = ops.add(stream, ops.linear(ops.attend(queries, keys, values, shape), weight("self_attn.o_proj")));

        const feedInput = ops.rmsNorm(stream, weight("post_attention_layernorm"), config.rms_norm_eps);
        const gate = ops.silu(ops.linear(feedInput, weight("mlp.gate_proj")));
        let inner = ops.multiply(gate, ops.linear(feedInput, weight("mlp.up_proj")));
        if (innerRotation) inner = ops.linearInBlocks(inner, innerRotation.matrix, innerRotation.size);
        stream = ops.add(stream, ops.linear(inner, weight("mlp.down_proj")));
      }
      return ops.linear(ops.rmsNorm(stream, FINAL_NORM, config.rms_norm_eps), HEAD);
    },
  };
}

/** A file with tied embeddings holds no head of its own. */
export function llamaWeights(config: LlamaConfig, file: Weights): Weights {
  return (name) => file(name === HEAD && config.tie_word_embeddings ? EMBEDDINGS : name);
}
