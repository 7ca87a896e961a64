import type { Output, Prediction, Translation, Translator } from "../../core/translator.ts";
import type { Tensor, Tfjs } from "../runtime/tfjs-native.ts";
import type { EncoderDecoder } from "./encoder-decoder.ts";
import type { Symbols } from "./symbols.ts";

/** The encoder-decoder behind the `Translator` interface. */
export function createNeuralTranslator(
  tf: Tfjs,
  network: EncoderDecoder,
  symbols: Symbols,
  longest: number,
): Translator {
  const { spellings, edge } = symbols;
  const rowsOf = (matrix: Tensor): Float32Array[] => {
    const [data, width] = [matrix.dataSync<"float32">(), matrix.shape[1] as number];
    return Array.from({ length: matrix.shape[0] }, (_, row) => data.subarray(row * width, (row + 1) * width));
  };

  function translationOf(texts: readonly string[]): Translation {
    const encoded = network.encode(texts.map(symbols.source));
    const initial = rowsOf(tf.concat([encoded.initial, tf.zerosLike(encoded.initial)], 1));

    function extend(outputs: readonly Output[]): Prediction[] {
      const sources = outputs.map(({ text }) => text);
      const own = (x: Tensor): Tensor => tf.gather(x, sources);
      const width = initial[0].length;
      const before = new Float32Array(outputs.length * width);
      for (const [row, { state }] of outputs.entries()) before.set(state, row * width);
      const { states, logits } = network.step(
        { memory: own(encoded.memory), keys: own(encoded.keys), padding: own(encoded.padding) },
        tf.tensor2d(before, [outputs.length, width]),
        Int32Array.from(outputs, ({ lastSymbol }) => lastSymbol),
        Int32Array.from(outputs, ({ units }) => units.length),
      );
      const after = rowsOf(states);
      return rowsOf(tf.logSoftmax(logits)).map((logProbabilities, row) => ({
        logProbabilities,
        outputWith: (symbol) => ({
          text: outputs[row].text,
          units: outputs[row].units + spellings[symbol],
          lastSymbol: symbol,
          logProbability: outputs[row].logProbability + logProbabilities[symbol],
          state: after[row],
        }),
      }));
    }

    function logProbabilities(written: readonly string[]): number[] {
      const targets = written.map(symbols.target);
      const rows = rowsOf(tf.logSoftmax(network.follow(encoded, targets, symbols)));
      return targets.map((target, text) =>
        target.reduce((sum, symbol, step) => sum + rows[step * targets.length + text][symbol], 0),
      );
    }

    return {
      starts: initial.map((state, text) => ({ text, state, units: "", lastSymbol: edge, logProbability: 0 })),
      extend: (outputs) => withoutTensors(tf, () => extend(outputs)),
      logProbabilities: (written) => withoutTensors(tf, () => logProbabilities(written)),
    };
  }

  return { ...symbols, longest, read: (texts, search) => withoutTensors(tf, () => search(translationOf(texts))) };
}

/** As `tidy`, which would search the whole result for tensors to keep. */
function withoutTensors<T>(tf: Tfjs, work: () => T): T {
  tf.engine().startScope();
  try {
    return work();
  } finally {
    tf.engine().endScope();
  }
}
