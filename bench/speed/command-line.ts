import { join } from "node:path";
import { openDocument } from "../../api/engine/check-document.ts";
import { readMarkdown } from "../../core/prose/formats/markdown.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { leadingWords } from "../../research/training/corpus.ts";
import { installPeers } from "../accuracy/peers.ts";
import { CLEAN_SETS } from "../accuracy/systems.ts";
import { barePass, eightBit, openFloat32, tokensOf } from "./bare-pass.ts";
import { CLI, folderOf, forgetResults, report, secondsOf } from "./measure.ts";

const BATCH_SIZES = [64, 128, 256];
const SAMPLED_TOKENS = 4096;
const PEER_WORDS = 200_000;
const PARAGRAPHS_PER_FILE = 100;
const SCALED_WORDS = 1000;

const cleanFiles = (data: DataFolder): string[] => CLEAN_SETS.flatMap((set) => data.files(set).map(({ text }) => text));

export async function wholeDocuments(data: DataFolder): Promise<void> {
  const texts = cleanFiles(data);
  const tokens = tokensOf(
    texts.flatMap((text) => openDocument(text, readMarkdown).windows.map(({ request }) => request.text)),
  );
  const sample = tokens.slice(0, SAMPLED_TOKENS);
  await barePass(eightBit, sample.slice(0, 512), 128);
  const speeds: Record<string, number> = {};
  for (const size of BATCH_SIZES) speeds[`batch ${size}`] = await barePass(eightBit, sample, size);
  report("Bare 8-bit pass, tokens/s", speeds);
  const float32 = await barePass(await openFloat32(), sample, 128);
  report("Bare float32 pass, batch 128", { "tokens/s": float32, "8-bit is faster by": speeds["batch 128"] / float32 });

  const folder = folderOf(texts);
  forgetResults();
  const [first, again] = [0, 1].map(() => secondsOf([CLI, "check", "--model", "smollm2-135m"], folder));
  const limit = tokens.length / Math.max(...Object.values(speeds));
  report("Clean documents, whole process", {
    words: texts.join(" ").split(/\s+/).length,
    tokens: tokens.length,
    seconds: first,
    "share of the limit": limit / first,
  });
  report("The same again", { seconds: again, "faster by": first / again });
}

export function againstCspell(data: DataFolder): void {
  const edited = cleanFiles(data);
  const wikipedia = leadingWords(
    data.lines("wiki-clean/paragraphs.txt"),
    PEER_WORDS - edited.join(" ").split(/\s+/).length,
  );
  const articles = Array.from({ length: Math.ceil(wikipedia.length / PARAGRAPHS_PER_FILE) }, (_, index) =>
    wikipedia.slice(index * PARAGRAPHS_PER_FILE, (index + 1) * PARAGRAPHS_PER_FILE).join("\n\n"),
  );
  const folder = folderOf([...edited, ...articles]);
  const cspell = secondsOf(
    [join(installPeers(), "node_modules/cspell/bin.mjs"), "--no-progress", "--no-show-suggestions", "*.md"],
    folder,
  );
  const ngram = secondsOf([CLI, "check", "--model", "ngram", "--no-cache"], folder);
  report(`${PEER_WORDS} words, seconds`, { cspell, ngram, ratio: ngram / cspell });
}

export function scaling(data: DataFolder): void {
  const paragraphs = data.lines("wiki-clean/paragraphs.txt");
  for (const [shape, joiner] of [
    ["paragraphs", "\n\n"],
    ["one paragraph", " "],
  ]) {
    const [once, tenfold] = [1, 10].map((times) =>
      secondsOf([CLI, "check", "--no-cache"], folderOf([leadingWords(paragraphs, times * SCALED_WORDS).join(joiner)])),
    );
    report(`${SCALED_WORDS} words and ten times as many, as ${shape}, seconds`, {
      once,
      tenfold,
      ratio: tenfold / once,
    });
  }
}
