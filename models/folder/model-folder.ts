// A model in a folder: one that `train` wrote, with a manifest, or one from Hugging Face, without.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { DECISION_MODEL, type DecisionModel } from "../../core/decision/decision-model.ts";
import type { TokenizerDescription } from "../network/subwords.ts";

export const FILES = {
  manifest: "nlmspell-model.json",
  config: "config.json",
  tokenizer: "tokenizer.json",
  tokenizerConfig: "tokenizer_config.json",
  decision: "decision.json",
  ngram: "ngram.bin",
  norma: "norma.json",
  lexicon: "lexicon.txt",
} as const;

/** Users keep these folders. A change to any of their files needs a new version, and a migration from the old. */
export const FORMAT_VERSION = 2;

export const MODEL_KINDS = [
  "lstm",
  "lstm-attention",
  "transformer",
  "ngram",
  "translation",
  "screen",
  "norma",
  "seq2seq",
] as const;
export type ModelKind = (typeof MODEL_KINDS)[number];

const TOKENIZER_CONFIG = v.object({
  add_bos_token: v.nullish(v.boolean()),
  bos_token: v.nullish(v.union([v.string(), v.object({ content: v.string() })])),
});
const TOKENIZER = v.looseObject({
  added_tokens: v.optional(v.array(v.looseObject({ id: v.number(), content: v.string() }))),
  model: v.looseObject({
    // Not a `v.record`, which would drop the tokens "constructor" and "prototype".
    vocab: v.custom<Record<string, number>>(
      (value) => typeof value === "object" && value !== null && Object.values(value).every(Number.isInteger),
      "a table of token numbers",
    ),
    merges: v.array(v.unknown()),
    byte_fallback: v.optional(v.boolean()),
  }),
});

/** A folder without a manifest is taken for a Transformer from Hugging Face. */
export function kindOf(folder: string): ModelKind {
  if (!existsSync(join(folder, FILES.manifest))) {
    if (existsSync(join(folder, FILES.config))) return "transformer";
    throw new Error(
      existsSync(folder)
        ? `it holds no finished model: neither ${FILES.manifest} nor ${FILES.config}`
        : "there is no such folder",
    );
  }
  const { format } = readJson(folder, FILES.manifest, v.object({ format: v.number() }));
  if (format > FORMAT_VERSION) throw new Error(`its format is version ${format}, which needs a newer nlmspell`);
  return readJson(folder, FILES.manifest, v.object({ kind: v.picklist(MODEL_KINDS) })).kind;
}

/** To validate a vocabulary takes longer than to parse it, and is needless where a checksum has vouched for the file. */
export function readTokenizer(folder: string, isTrusted = false): TokenizerDescription {
  if (isTrusted) return JSON.parse(readFileSync(join(folder, FILES.tokenizer), "utf8"));
  const tokenizer = readJson(folder, FILES.tokenizer, TOKENIZER);
  if (!existsSync(join(folder, FILES.tokenizerConfig))) return tokenizer;
  const { add_bos_token, bos_token } = readJson(folder, FILES.tokenizerConfig, TOKENIZER_CONFIG);
  const start = typeof bos_token === "string" ? bos_token : bos_token?.content;
  return add_bos_token && start ? { ...tokenizer, bos_token: start } : tokenizer;
}

export function readDecision(folder: string): DecisionModel | undefined {
  const stored = v.looseObject({ features: v.optional(v.array(v.string())) });
  const schema = v.pipe(stored, v.transform(withNamedFeatures), DECISION_MODEL);
  return existsSync(join(folder, FILES.decision)) ? readJson(folder, FILES.decision, schema) : undefined;
}

/** Format 1 lists the names of the features, and its weights and splits go by their positions in that list. */
export function withNamedFeatures({ features, ...stored }: { features?: string[] }): DecisionModel {
  return JSON.parse(JSON.stringify(stored), (key, value) => {
    if (!features || !Array.isArray(value) || key === "trees") return value;
    const weights = (): object => Object.fromEntries(value.map((weight, at) => [features[at], weight]));
    return key === "weights" ? weights() : value.with(0, features[value[0]]);
  });
}

/** A hash of the folder's path and its files' names, sizes and times, as a key for what is cached about it. */
export function fingerprintOf(folder: string): string {
  const files = readdirSync(folder)
    .sort()
    .map((name) => {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      return stats?.isFile() ? [name, stats.size, stats.mtimeMs] : [];
    });
  return createHash("sha256")
    .update(JSON.stringify([folder, files.flat()]))
    .digest("hex")
    .slice(0, 16);
}

/** Reads and validates a JSON file of the folder. An error names the file, and the field that is wrong. */
export function readJson<Schema extends v.GenericSchema>(
  folder: string,
  name: string,
  schema: Schema,
): v.InferOutput<Schema> {
  if (!existsSync(join(folder, name))) throw new Error(`it has no ${name}`);
  const text = new TextDecoder().decode(readFileSync(join(folder, name)));
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue);
  throw new Error(
    field
      ? `in ${name}, "${field}" must be ${issue.expected ?? issue.message}, not ${issue.received}`
      : `${name} is damaged`,
  );
}
