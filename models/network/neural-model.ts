import type { LanguageModel, Reading } from "../../core/language-model.ts";
import type { Replacement } from "../../core/span.ts";
import { type ChunkEncoder, sumRange, TokenizedText } from "../tokenized-text.ts";
import type { Network } from "./network.ts";
import { type TokenNode, TokenTree } from "./token-tree.ts";

/** A network behind the `LanguageModel` interface: the text is the trunk of a token tree, and replacements branch off it. */
export function createNeuralModel(network: Network, encoder: ChunkEncoder): LanguageModel {
  return { read: (text, probes) => read(network, new TokenizedText(text, encoder), probes) };
}

async function read(network: Network, text: TokenizedText, probes: readonly Replacement[]): Promise<Reading> {
  const tree = new TokenTree(network, text.tokens[0]);
  const trunk = [tree.root, ...tree.extend(tree.root, text.tokens.slice(1))];
  // A probe's first token is a leaf, which costs nothing but a look-up.
  const leaves = probes.map((probe) => {
    const { from, to, inserted } = text.splice(probe);
    return { from, to, nodes: tree.extend(trunk[from - 1], inserted.slice(0, 1)) };
  });
  await tree.evaluate();
  const own = trunk.map((node) => node.logProbability);

  return {
    estimates: leaves.map(({ from, to, nodes }) => total(nodes) - sumRange(own, from, to)),
    logProbability: (start, end) => sumRange(own, text.tokenAt(start), text.tokenAt(end - 1) + 1),
    logProbabilityAfter: (offset, count) => sumRange(own, text.tokenAt(offset), text.tokenAt(offset) + count),
    async score(replacements, lookahead) {
      const branches = replacements.map((replacement) => {
        const { from, to, inserted } = text.splice(replacement);
        const nodes = tree.extend(trunk[from - 1], [...inserted, ...text.tokens.slice(to, to + lookahead)]);
        return { from, to, replaced: nodes.slice(0, inserted.length), after: nodes.slice(inserted.length) };
      });
      await tree.evaluate();
      return branches.map(({ from, to, replaced, after }) => ({
        replaced: total(replaced) - sumRange(own, from, to),
        following: total(after) - sumRange(own, to, to + lookahead),
      }));
    },
  };
}

function total(nodes: readonly TokenNode[]): number {
  return nodes.reduce((sum, node) => sum + node.logProbability, 0);
}
