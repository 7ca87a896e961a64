// The weights that a fresh network starts with.
import { attentionShapeOf, FINAL_NORM, type LlamaConfig } from "../../models/network/llama.ts";
import type { LstmConfig } from "../../models/network/lstm.ts";
import { EMBEDDINGS, HEAD, type Shapes } from "../../models/network/operations.ts";
import type { EncoderDecoderConfig } from "../../models/translator/encoder-decoder.ts";

export function llamaShapes(config: LlamaConfig): Shapes {
  const { hidden_size: width, intermediate_size: inner, vocab_size: vocabulary } = config;
  const { heads, keyValueHeads, headWidth } = attentionShapeOf(config);
  const ofLayer: Shapes = {
    input_layernorm: [1, width],
    "self_attn.q_proj": [heads * headWidth, width],
    "self_attn.k_proj": [keyValueHeads * headWidth, width],
    "self_attn.v_proj": [keyValueHeads * headWidth, width],
    "self_attn.o_proj": [width, heads * headWidth],
    post_attention_layernorm: [1, width],
    "mlp.gate_proj": [inner, width],
    "mlp.up_proj": [inner, width],
    "mlp.down_proj": [width, inner],
  };
  const layers = Array.from({ length: config.num_hidden_layers }, (_, layer) =>
    Object.entries(ofLayer).map(([part, shape]) => [`model.layers.${layer}.${part}.weight`, shape]),
  );
  return {
    [EMBEDDINGS]: [vocabulary, width],
    ...Object.fromEntries(layers.flat()),
    [FINAL_NORM]: [1, width],
    ...(config.tie_word_embeddings ? {} : { [HEAD]: [vocabulary, width] }),
  };
}

export function encoderDecoderShapes({ sourceSymbols, targetSymbols, embedding, units }: EncoderDecoderConfig): Shapes {
  return {
    "source.embed": [sourceSymbols, embedding],
    "target.embed": [targetSymbols, embedding],
    ...lstmLayerShapes("forward", embedding, units),
    ...lstmLayerShapes("backward", embedding, units),
    ...lstmLayerShapes("decoder", embedding, units),
    gate: [units, 2 * units],
    "attention.key": [units, 2 * units],
    dense: [units, 3 * units],
    "dense.bias": [1, units],
    head: [targetSymbols, units],
    "head.bias": [1, targetSymbols],
  };
}

export function lstmShapes({
  hidden_size: units,
  vocab_size: vocabulary,
  attention,
  tie_word_embeddings,
}: LstmConfig): Shapes {
  return {
    [EMBEDDINGS]: [vocabulary, units],
    ...lstmLayerShapes("lstm", units, units),
    "dense.hidden": [units, units],
    "dense.bias": [1, units],
    ...(attention ? { "attention.query": [units, units], "dense.context": [units, units] } : {}),
    ...(tie_word_embeddings ? {} : { [HEAD]: [vocabulary, units] }),
    "head.bias": [1, vocabulary],
  };
}

function lstmLayerShapes(name: string, inputs: number, units: number): Shapes {
  return {
    [`${name}.input`]: [4 * units, inputs],
    [`${name}.recurrent`]: [4 * units, units],
    [`${name}.bias`]: [1, 4 * units],
  };
}
