// The search of §5.1.1 as written, as an oracle for ours: left to right, with 10 beams, 100 candidates and p_complete.
import { casingOf, inCasing, spellingOf } from "../../core/lexicon/casing.ts";
import type { EnglishLexicon } from "../../core/lexicon/english/english-lexicon.ts";
import { distantRespellingsOf, mergesOf, type Respelling } from "../../core/search/respellings.ts";
import type { Network } from "../../models/network/network.ts";
import { type TokenNode, TokenTree } from "../../models/network/token-tree.ts";
import type { ChunkEncoder } from "../../models/tokenized-text.ts";

const BEAMS = 10;
const MOST_FREQUENT = 100;
/** Stands for any token that begins with white space. */
const COMPLETE = -1;
const SCORED_AT_ONCE = 64;

export interface ThesisParts {
  readonly network: Network;
  readonly encoder: ChunkEncoder;
  readonly spaceTokens: readonly number[];
  readonly lexicon: EnglishLexicon;
  readonly lambda: number;
}

interface Beam {
  readonly text: string;
  readonly node: TokenNode;
  /** The log-likelihood less the punishments. */
  readonly score: number;
  /** With p_complete, which the next word's own probability takes over. */
  readonly rank: number;
}

export async function thesisSearch(
  line: string,
  { network, encoder, spaceTokens, lexicon, lambda }: ThesisParts,
): Promise<string> {
  const tokens = line.trim().split(/\s+/);
  const tree = new TokenTree(withCompleteToken(network, spaceTokens), encoder.opening);
  const beams: Beam[][] = Array.from({ length: tokens.length + 1 }, () => []);
  beams[0].push({ text: "", node: tree.root, score: 0, rank: 0 });

  for (let index = 0; index < tokens.length; index++) {
    const candidates = candidatesAt(tokens, index, lexicon).map((candidate) => {
      const text = (index > 0 ? " " : "") + candidate.text;
      return { ...candidate, text, subwords: text.split(/(?= )/).flatMap((chunk) => encoder.encode(chunk).tokens) };
    });
    const pairs = beams[index].flatMap((beam) =>
      candidates.map((candidate) => ({
        beam,
        candidate,
        first: tree.extend(beam.node, candidate.subwords.slice(0, 1))[0],
      })),
    );
    await tree.evaluate(pairs.map(({ first }) => first));
    // The first subword bounds a pair's score, so one that cannot enter its beam is skipped without changing the result.
    const bound = ({ beam, candidate, first }: (typeof pairs)[number]): number =>
      beam.score + first.logProbability - lambda * candidate.edits;
    const canEnter = (pair: (typeof pairs)[number]): boolean =>
      bound(pair) > (beams[index + pair.candidate.tokens][BEAMS - 1]?.rank ?? -Infinity);
    for (
      let open = pairs.sort((a, b) => bound(b) - bound(a));
      open.length > 0;
      open = open.slice(SCORED_AT_ONCE).filter(canEnter)
    ) {
      const batch = open
        .slice(0, SCORED_AT_ONCE)
        .map((pair) => ({ ...pair, nodes: tree.extend(pair.beam.node, [...pair.candidate.subwords, COMPLETE]) }));
      await tree.evaluate(batch.flatMap(({ nodes }) => nodes));
      for (const { beam, candidate, nodes } of batch) {
        const complete = nodes.pop() as TokenNode;
        const score = nodes.reduce((sum, node) => sum + node.logProbability, beam.score - lambda * candidate.edits);
        const grown = {
          text: beam.text + candidate.text,
          node: nodes[nodes.length - 1],
          score,
          rank: score + complete.logProbability,
        };
        beams[index + candidate.tokens] = [...beams[index + candidate.tokens], grown]
          .sort((a, b) => b.rank - a.rank)
          .slice(0, BEAMS);
      }
    }
  }
  return beams[tokens.length][0].text;
}

function candidatesAt(
  tokens: readonly string[],
  index: number,
  lexicon: EnglishLexicon,
): { text: string; edits: number; tokens: number }[] {
  const candidates = [{ text: tokens[index], edits: 0, tokens: 1 }];
  for (let count = 1; count <= 3 && index + count <= tokens.length; count++) {
    const parts = /^([^\p{L}\d ]*)(\p{L}[\p{L}' ]*?)([^\p{L}\d ]*)$/u.exec(
      tokens.slice(index, index + count).join(" "),
    );
    if (!parts) break;
    const [, before, typed, after] = parts;
    const lower = typed.toLowerCase();
    const respellings =
      count > 1
        ? mergesOf(lexicon, lower.split(" "), true)
        : distantRespellingsOf(lexicon, lower).filter(({ edits }) => edits <= 2);
    // Edits, splits and merges each have their own most frequent ones.
    const kindOf = ({ parts: words, edits }: Respelling): string => `${words.length} ${edits < words.length}`;
    const rarest = ({ parts: words }: Respelling): number => Math.min(...words.map(({ logFrequency }) => logFrequency));
    for (const kind of new Set(respellings.map(kindOf))) {
      for (const { parts: words, edits } of respellings
        .filter((one) => kindOf(one) === kind)
        .sort((a, b) => rarest(b) - rarest(a))
        .slice(0, MOST_FREQUENT)) {
        candidates.push({
          text: before + inCasing(casingOf(typed), words.map(spellingOf).join(" ")) + after,
          edits,
          tokens: count,
        });
      }
    }
  }
  const cheapestLast = candidates.sort((a, b) => b.edits - a.edits);
  return [...new Map(cheapestLast.map((candidate) => [`${candidate.tokens} ${candidate.text}`, candidate])).values()];
}

function withCompleteToken(network: Network, spaceTokens: readonly number[]): Network {
  return {
    ...network,
    async forward(batch) {
      const picks = Array.from(batch.pickedTokens, (token) => (token === COMPLETE ? spaceTokens : [token]));
      const size = picks.reduce((sum, own) => sum + own.length, 0);
      const [pickedRows, pickedTokens] = [new Int32Array(size), new Int32Array(size)];
      let next = 0;
      const ranges = picks.map((own, index) => {
        pickedTokens.set(own, next);
        pickedRows.fill(batch.pickedRows[index], next, next + own.length);
        next += own.length;
        return [next - own.length, next];
      });
      const { logProbabilities, states } = await network.forward({ ...batch, pickedRows, pickedTokens });
      const summed = ranges.map(([from, to]) =>
        Math.log(logProbabilities.subarray(from, to).reduce((sum, value) => sum + Math.exp(value), 0)),
      );
      return { logProbabilities: Float32Array.from(summed), states };
    },
  };
}
