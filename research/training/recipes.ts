// The sizes and schedules of the papers, and smaller ones for a CPU and for trying things out.
import * as v from "valibot";
import { LLAMA_CONFIG, type LlamaConfig } from "../../models/network/llama.ts";
import type { LstmConfig } from "../../models/network/lstm.ts";
import { vocabularyAfter } from "../../models/network/subwords.ts";
import type { EncoderDecoderConfig } from "../../models/translator/encoder-decoder.ts";
import type { BatchSize } from "./batches.ts";
import type { Limits, Schedule } from "./trainer.ts";

export const SIZES = ["full", "small", "tiny"] as const;
export type Size = (typeof SIZES)[number];
export const LANGUAGE_KINDS = ["lstm", "lstm-attention", "transformer"] as const;
export type LanguageKind = (typeof LANGUAGE_KINDS)[number];

export interface Recipe {
  readonly batch: BatchSize;
  readonly schedule: Schedule;
  readonly limits: Limits;
}

export interface LanguageRecipe extends Recipe {
  readonly config: LstmConfig | LlamaConfig;
  readonly merges: number;
}

export interface PairRecipe extends Recipe {
  readonly network: Pick<EncoderDecoderConfig, "embedding" | "units" | "focus">;
  readonly dropout: number;
}

export interface TranslationRecipe extends PairRecipe {
  readonly merges: number;
  /** In characters. */
  readonly longestSentence: number;
}

const NO_LIMIT = Number.POSITIVE_INFINITY;
const THESIS_BATCH = { sequences: 64, tokens: NO_LIMIT };
const HOUR = 60;

/** §5.1.3 and §7.1. */
export function languageRecipe(kind: LanguageKind, size: Size): LanguageRecipe {
  const merges = size === "tiny" ? 500 : 10_000;
  const common = { vocab_size: vocabularyAfter(merges), tie_word_embeddings: size !== "full" };
  const width = { full: 512, small: 192, tiny: 64 }[size];
  const config: LanguageRecipe["config"] =
    kind === "transformer"
      ? v.parse(LLAMA_CONFIG, {
          ...common,
          model_type: "llama",
          hidden_size: width,
          intermediate_size: { full: 2048, small: 384, tiny: 128 }[size],
          num_hidden_layers: { full: 4, small: 2, tiny: 1 }[size],
          num_attention_heads: width / 64,
        })
      : {
          ...common,
          model_type: "lstm",
          hidden_size: size === "full" ? 1024 : width,
          attention: kind === "lstm-attention",
        };
  if (size !== "full") {
    const limits = { epochs: 4, minutes: size === "small" ? 10 : 1, steps: NO_LIMIT };
    return {
      config,
      merges,
      limits,
      batch: { sequences: 64, tokens: 768 },
      schedule: riseAndFall(kind === "transformer" ? 0.003 : 0.007),
    };
  }
  const schedule: Schedule =
    kind === "transformer"
      ? (step) => width ** -0.5 * Math.min(step ** -0.5, step * 4000 ** -1.5)
      : (step) => 0.003 * 0.95 ** Math.floor(step / 1000);
  return { config, merges, schedule, batch: THESIS_BATCH, limits: { epochs: 10, minutes: 24 * HOUR, steps: NO_LIMIT } };
}

/** §5.2.2 and §5.2.3. */
export function translationRecipe(size: Size): TranslationRecipe {
  const common = { merges: size === "tiny" ? 100 : 2000, dropout: 0 };
  if (size === "full")
    return {
      ...common,
      network: { embedding: 256, units: 1024, focus: 0.1 },
      longestSentence: 400,
      batch: THESIS_BATCH,
      schedule: () => 0.001,
      limits: { epochs: 10, minutes: 48 * HOUR, steps: NO_LIMIT },
    };
  return {
    ...common,
    network: { embedding: size === "small" ? 64 : 32, units: size === "small" ? 192 : 48, focus: 0.4 },
    longestSentence: 80,
    batch: { sequences: 96, tokens: 2400 },
    schedule: riseAndFall(size === "small" ? 0.004 : 0.01),
    limits: { epochs: 10, minutes: size === "small" ? 30 : 1, steps: NO_LIMIT },
  };
}

/** The poster's ten epochs in batches of 1,000 suit a whole Bible. Less data gets about as many steps. */
export function wordRecipe(size: Size, examples: number): PairRecipe {
  const units = { full: 256, small: 128, tiny: 48 }[size];
  const sequences = Math.max(16, Math.min(1000, Math.round(examples / 200)));
  const epochs = Math.max(10, Math.min(100, Math.round((4000 * sequences) / examples)));
  return {
    network: { embedding: units, units, focus: 0.2 },
    dropout: 0.2,
    batch: { sequences, tokens: NO_LIMIT },
    schedule: riseAndFall(0.003),
    limits: { epochs, minutes: { full: HOUR, small: 10, tiny: 1 }[size], steps: NO_LIMIT },
  };
}

/** The network has one size, that of the shipped screen, so a size only says how long it trains. */
export function screenRecipe(size: Size): Recipe {
  return {
    batch: { sequences: NO_LIMIT, tokens: size === "tiny" ? 256 : 1536 },
    schedule: riseAndFall(0.0001),
    limits: { epochs: 2, minutes: { full: 12 * HOUR, small: HOUR, tiny: 1 }[size], steps: NO_LIMIT },
  };
}

/** A short run gains much from a rate that falls to nothing by its end. */
function riseAndFall(peak: number): Schedule {
  return (step, share) => peak * Math.min(1, step / 30, 0.01 + (1 - share) / 0.6);
}
