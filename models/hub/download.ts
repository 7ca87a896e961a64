// The only code in the product that opens a network connection.
import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { HubFile, HubModel } from "./catalog.ts";

const DEFAULT_HUB = "https://huggingface.co";
const LONGEST_SILENCE_SECONDS = 60;

/** Writes a file of a model to `path`, and fails unless it has the pinned checksum. `onBytes` gets each part's size. */
export async function downloadFile(
  model: HubModel,
  file: HubFile,
  path: string,
  onBytes: (count: number) => void,
): Promise<void> {
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? "")) {
    throw new Error("it is not downloaded, and HF_HUB_OFFLINE is set");
  }
  const hub = (process.env.HF_ENDPOINT || DEFAULT_HUB).replace(/\/+$/, "");
  const hash = createHash("sha256");
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(), LONGEST_SILENCE_SECONDS * 1000);
  try {
    const response = await fetch(`${hub}/${model.repository}/resolve/${model.revision}/${file.name}`, {
      signal: stall.signal,
    });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const observe = async function* (parts: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      for await (const part of parts) {
        timer.refresh();
        hash.update(part);
        onBytes(part.length);
        yield part;
      }
    };
    await pipeline(observe(response.body), createWriteStream(path));
    if (hash.digest("hex") !== file.sha256) throw new Error("its checksum is wrong");
  } catch (error) {
    const cause = stall.signal.aborted ? `no data for ${LONGEST_SILENCE_SECONDS} s` : rootCause(error as Error);
    // An endpoint may carry a password, which must not reach a log.
    throw new Error(`downloading ${file.name} from ${hub} failed: ${cause}`.replace(/\/\/[^/@\s]*@/g, "//"));
  } finally {
    clearTimeout(timer);
    stall.abort();
  }
}

/** `fetch` says only "fetch failed", and keeps the reason further down. */
function rootCause(error: NodeJS.ErrnoException): string {
  return error.cause instanceof Error ? rootCause(error.cause) : error.message || (error.code ?? error.name);
}
