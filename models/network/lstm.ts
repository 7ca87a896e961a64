import * as v from "valibot";
import { EMBEDDINGS, HEAD, MAX_POSITIONS, type RecurrentDefinition, type RecurrentOperations } from "./operations.ts";

export const LSTM_CONFIG = v.object({
  model_type: v.literal("lstm"),
  hidden_size: v.number(),
  vocab_size: v.number(),
  attention: v.boolean(),
  tie_word_embeddings: v.boolean(),
});
export type LstmConfig = v.InferOutput<typeof LSTM_CONFIG>;

/** The thesis's language model (§5.1.3): one LSTM layer, self-attention if asked for, and one dense layer. */
export function lstm({ hidden_size: units, vocab_size, attention }: LstmConfig): RecurrentDefinition {
  return {
    stateWidth: (attention ? 4 : 2) * units,
    vocabularySize: vocab_size,
    positions: MAX_POSITIONS,
    logits<Value>(ops: RecurrentOperations<Value>): Value {
      const hidden = ops.lstm(ops.linear(ops.embed(EMBEDDINGS), "lstm.input", "lstm.bias"), "lstm.recurrent");
      let dense = ops.linear(hidden, "dense.hidden", "dense.bias");
      if (attention) {
        const shape = { heads: 1, keyValueHeads: 1, headWidth: units };
        dense = ops.add(
          dense,
          ops.linear(ops.attend(ops.linear(hidden, "attention.query"), hidden, hidden, shape), "dense.context"),
        );
      }
      return ops.linear(ops.relu(dense), HEAD, "head.bias");
    },
  };
}
