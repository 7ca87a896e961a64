import * as v from "valibot";
import type { Translator } from "../../core/translator.ts";
import { openSafetensors } from "../network/safetensors.ts";
import { loadTfjs } from "../runtime/choose-runtime.ts";
import { keptParameters } from "../runtime/tfjs-network.ts";
import { ENCODER_DECODER_CONFIG, EncoderDecoder } from "../translator/encoder-decoder.ts";
import { createNeuralTranslator } from "../translator/neural-translator.ts";
import { byteSymbols, letterSymbols } from "../translator/symbols.ts";
import { FILES, readJson, readTokenizer } from "./model-folder.ts";

const CONFIG = v.object({
  ...ENCODER_DECODER_CONFIG.entries,
  longest: v.number(),
  /** Only a model of letters has one. */
  alphabet: v.optional(v.array(v.string())),
});
export type TranslatorConfig = v.InferOutput<typeof CONFIG>;

export async function openTranslator(folder: string): Promise<Translator> {
  const config = readJson(folder, FILES.config, CONFIG);
  const symbols = config.alphabet ? letterSymbols(config.alphabet) : byteSymbols(readTokenizer(folder));
  const tf = await loadTfjs();
  const network = new EncoderDecoder(tf, config, keptParameters(tf, openSafetensors(folder)));
  return createNeuralTranslator(tf, network, symbols, config.longest);
}
