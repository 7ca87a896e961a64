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

export const SMOLLM2_135M: HubModel = {
  name: "smollm2-135m",
  repository: "HuggingFaceTB/SmolLM2-135M",
  revision: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
  files: [
    { name: "config.json", bytes: 704, sha256: "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843" },
    {
      name: "tokenizer.json",
      bytes: 2_104_556,
      sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    },
    {
      name: "model.safetensors",
      bytes: 269_060_552,
      sha256: "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    },
  ],
};

export const HUB_MODELS: readonly HubModel[] = [SMOLLM2_135M];

export function downloadBytes({ files }: HubModel): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}
