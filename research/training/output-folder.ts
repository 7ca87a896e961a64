// The folder that `train` writes to. A model appears in it only when it is finished.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { VERSION } from "../../api/version.ts";
import { FILES, FORMAT_VERSION, type ModelKind } from "../../models/folder/model-folder.ts";
import { WEIGHTS_FILE } from "../../models/network/safetensors.ts";

const UNFINISHED = "unfinished";
const PLAN_FILE = "plan.json";
/** The manifest comes last, since it marks the model as whole. */
const MODEL_FILES = [WEIGHTS_FILE, ...Object.values(FILES).filter((name) => name !== FILES.manifest), FILES.manifest];

export class OutputFolder {
  /** Holds the checkpoint, the corpus and the model's files meanwhile. */
  readonly folder: string;
  readonly #out: string;

  /** A finished model in the folder is replaced at the end. Anything else in it may be the user's. */
  constructor(out: string) {
    this.#out = resolve(out);
    this.folder = join(this.#out, UNFINISHED);
    const names = existsSync(out) ? readdirSync(out) : [];
    const taken = names.includes(FILES.manifest) ? undefined : names.find((name) => MODEL_FILES.includes(name));
    const isOurs = existsSync(join(this.folder, PLAN_FILE));
    if (!isOurs && (taken || names.includes(UNFINISHED)))
      throw new Error(`${out} holds a ${taken ?? UNFINISHED} that training would overwrite; give another folder`);
    mkdirSync(this.folder, { recursive: true });
    if (!isOurs) this.write(PLAN_FILE, "");
  }

  /** An interrupted run is only resumed by the same kind of run on the same data. */
  begin(plan: object): void {
    const earlier = readFileSync(join(this.folder, PLAN_FILE), "utf8");
    if (earlier !== "" && earlier !== JSON.stringify(plan))
      throw new Error(
        `${this.#out} holds an interrupted run of another kind, size or input; resume that, or delete ${this.folder}`,
      );
    this.write(PLAN_FILE, plan);
  }

  write(name: string, content: string | Uint8Array | object): void {
    writeFileSync(
      join(this.folder, name),
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  }

  /** From here on, `folder` opens as a model. */
  describe(kind: ModelKind, training: object): void {
    this.write(
      FILES.manifest,
      `${JSON.stringify({ format: FORMAT_VERSION, kind, nlmspell: VERSION, training }, null, 2)}\n`,
    );
  }

  finish(): void {
    for (const name of MODEL_FILES.toReversed()) rmSync(join(this.#out, name), { force: true });
    for (const name of MODEL_FILES)
      if (existsSync(join(this.folder, name))) renameSync(join(this.folder, name), join(this.#out, name));
    rmSync(this.folder, { recursive: true });
  }

  /** After a failure. A run that has begun stays, to be resumed. */
  leave(): void {
    if (readFileSync(join(this.folder, PLAN_FILE), "utf8") === "") rmSync(this.folder, { recursive: true });
  }
}
