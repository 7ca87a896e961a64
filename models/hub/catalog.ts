export interface HubFile {
  readonly name: string;
  readonly bytes: number;
  readonly sha256: string;
}

export interface HubModel {
  readonly name: string;
  readonly repository: string;
  readonly revision: string;
  readonly files: readonly HubFile[];
}

const file = (name: string, bytes: number, sha256: string): HubFile => ({ name, bytes, sha256 });

export const SMOLLM2_135M: HubModel = {
  name: "smollm2-135m",
  repository: "HuggingFaceTB/SmolLM2-135M",
  revision: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
  files: [
    file("config.json", 704, "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843"),
    file("tokenizer.json", 2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
    file("model.safetensors", 269_060_552, "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1"),
  ],
};

export const SMOLLM2_360M: HubModel = {
  name: "smollm2-360m",
  repository: "HuggingFaceTB/SmolLM2-360M",
  revision: "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
  files: [
    file("config.json", 689, "34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a"),
    SMOLLM2_135M.files[1],
    file("model.safetensors", 723_674_912, "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f"),
  ],
};

export const GPT2: HubModel = {
  name: "gpt2",
  repository: "openai-community/gpt2",
  revision: "607a30d783dfa663caf39e06633721c8d4cfcd7e",
  files: [
    file("config.json", 665, "0daed7749b4f02b8f76240d5444551d7b08712dab4d0adb8239c56ba823bb7b4"),
    file("tokenizer.json", 1_355_256, "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6"),
    file("model.safetensors", 548_105_171, "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707"),
  ],
};

export const HUB_MODELS: readonly HubModel[] = [SMOLLM2_135M, SMOLLM2_360M, GPT2];

export function downloadBytes({ files }: HubModel): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

export function downloadSize(model: HubModel): string {
  return `${Math.round(downloadBytes(model) / 1e6)} MB`;
}
