import type { LanguageModel, Reading } from "../../core/language-model.ts";
import type { Replacement } from "../../core/span.ts";
import { type ChunkEncoder, TokenizedText } from "../tokenized-text.ts";
import type { Network } from "./network.ts";
import { type TokenNode, TokenTree } from "./token-tree.ts";

/** A network behind the `LanguageModel` interface: the text is the trunk of a token tree, and replacements branch off it. */
export function createNeuralModel(network: Network, encoder: ChunkEncoder): LanguageModel {
  return { read: (text, probes) => read(network, new TokenizedText(text, encoder), probes) };
}

async function read(network: Network, text: TokenizedText, probes?: readonly Replacement[]): Promise<Reading> {
  const tree = new TokenTree(network, text.tokens[0]);
  const trunk = [tree.root, ...tree.extend(tree.root, text.tokens.slice(1))];
  const own = (from: number, to: number): number => total(trunk.slice(from, to));
  // A probe's first token is a leaf, which costs nothing but a look-up.
  const leaves = (probes ?? []).map((probe) => {
    const { from, to, inserted } = text.splice(probe);
    return { from, to, nodes: tree.extend(trunk[from - 1], inserted.slice(0, 1)) };
  });
  if (probes) await tree.evaluate([...trunk, ...leaves.flatMap(({ nodes }) => nodes)]);

  return {
    estimates: leaves.map(({ from, to, nodes }) => total(nodes) - own(from, to)),
    logProbability: (start, end) => own(text.tokenAt(start), text.tokenAt(end - 1) + 1),
    logProbabilityAfter: (offset, count) => own(text.tokenAt(offset), text.tokenAt(offset) + count),
    async score(replacements, lookahead) {
      const branches = replacements.map((replacement) => {
        const { from, to, inserted } = text.splice(replacement);
        const nodes = tree.extend(trunk[from - 1], [...inserted, ...text.tokens.slice(to, to + lookahead)]);
        const typed = trunk.slice(Math.min(from, text.tokenAt(replacement.start)), to + lookahead);
        return { from, to, typed, replaced: nodes.slice(0, inserted.length), after: nodes.slice(inserted.length) };
      });
      await tree.evaluate(branches.flatMap(({ typed, replaced, after }) => [...typed, ...replaced, ...after]));
      return branches.map(({ from, to, replaced, after }) => ({
        replaced: total(replaced) - own(from, to),
        following: total(after) - own(to, to + lookahead),
      }));
    },
  };
}

function total(nodes: readonly TokenNode[]): number {
  return nodes.reduce((sum, node) => sum + node.logProbability, 0);
}
