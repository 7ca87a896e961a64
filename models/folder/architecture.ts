import * as v from "valibot";
import { GPT2_CONFIG, gpt2, gpt2Weights } from "../network/gpt2.ts";
import { LLAMA_CONFIG, llama } from "../network/llama.ts";
import { LSTM_CONFIG, lstm } from "../network/lstm.ts";
import { type NetworkDefinition, type RecurrentDefinition, type Weights, withHead } from "../network/operations.ts";
import { canRotate, INNER_ROTATION, rotateLlamaWeights } from "../network/rotation.ts";
import { openSafetensors } from "../network/safetensors.ts";
import type { Precision } from "../runtime/onnx-export.ts";
import { FILES, readJson } from "./model-folder.ts";

export interface Architecture {
  readonly definition: RecurrentDefinition;
  readonly weights: Weights;
  /** The same function as onnxruntime runs it. A recurrent network has none. */
  readonly graph?: {
    readonly definition: NetworkDefinition;
    readonly weights: Weights;
    readonly precision: Precision;
    readonly layers: number;
  };
}

const CONFIG = v.variant("model_type", [LLAMA_CONFIG, GPT2_CONFIG, LSTM_CONFIG]);

export function readArchitecture(folder: string): Architecture {
  const config = readJson(folder, FILES.config, CONFIG);
  const file = openSafetensors(folder);
  if (config.model_type === "gpt2") {
    const plain = { definition: gpt2(config), weights: gpt2Weights(file) };
    return { ...plain, graph: { ...plain, precision: "float32", layers: config.n_layer } };
  }
  const weights = withHead(config.tie_word_embeddings, file);
  if (config.model_type === "lstm") return { definition: lstm(config), weights };
  const plain = { definition: llama(config), weights };
  const layers = config.num_hidden_layers;
  return {
    ...plain,
    graph: canRotate(config)
      ? { definition: llama(config, INNER_ROTATION), weights: rotateLlamaWeights(weights), precision: "int8", layers }
      : { ...plain, precision: "float32", layers },
  };
}
