import { createWriteStream, rmSync, statSync } from "node:fs";
import { STATUS_CODES } from "node:http";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { checksumOf } from "../storage/checksum.ts";
import type { HubFile, HubModel } from "./catalog.ts";

const DEFAULT_HUB = "https://huggingface.co";
const LONGEST_SILENCE_SECONDS = 20;
/** In a row, without getting further. */
const ATTEMPTS = 3;
const LONGEST_WAIT_SECONDS = 30;
const PASSING_FAULTS = ["ECONNRESET", "EPIPE", "ERR_STREAM_PREMATURE_CLOSE"];

/** A failure that another attempt may not meet. */
class TransientError extends Error {
  waitSeconds = 0.5;
}

export function isOffline(): boolean {
  return /^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? "");
}

/** Completes a file at `path`, and fails unless it has the pinned checksum. `onBytes` gets how much of it is there. */
export async function downloadFile(
  model: HubModel,
  file: HubFile,
  path: string,
  onBytes: (count: number) => void,
): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || DEFAULT_HUB).replace(/\/+$/, "");
  for (let failures = 0, furthest = 0; ; ) {
    const had = sizeOf(path);
    try {
      if (had < file.bytes)
        await fetchRest(`${hub}/${model.repository}/resolve/${model.revision}/${file.name}`, file, path, onBytes);
      if (checksumOf(path) === file.sha256) return;
      rmSync(path, { force: true });
      // The fault may lie in the part that an earlier attempt left.
      throw new (had > 0 ? TransientError : Error)("its checksum is wrong");
    } catch (error) {
      failures = sizeOf(path) > furthest ? 1 : failures + 1;
      furthest = Math.max(furthest, sizeOf(path));
      const { message, code } = error as NodeJS.ErrnoException;
      if (!(error instanceof TransientError) || failures >= ATTEMPTS || error.waitSeconds > LONGEST_WAIT_SECONDS) {
        const advice = /certificate/i.test(message) ? "; name your certificate authority in NODE_EXTRA_CA_CERTS" : "";
        // An endpoint may carry a password, which must not reach a log.
        throw new Error(
          `downloading ${file.name} from ${hub} failed: ${message || code}${advice}`.replace(/\/\/[^/@\s]*@/g, "//"),
        );
      }
      await sleep(1000 * error.waitSeconds);
    }
  }
}

async function fetchRest(url: string, file: HubFile, path: string, onBytes: (count: number) => void): Promise<void> {
  const { get } = await import("./request.ts");
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(), LONGEST_SILENCE_SECONDS * 1000);
  try {
    const had = sizeOf(path);
    const response = await get(url, had > 0 ? { range: `bytes=${had}-` } : {}, stall.signal);
    const { statusCode: status = 0, headers } = response;
    if (status === 416) return;
    if (status !== 200 && status !== 206) {
      const reason = `HTTP ${status} ${STATUS_CODES[status] ?? ""}`.trim();
      if (status !== 429 && status < 500) throw new Error(reason);
      throw Object.assign(new TransientError(reason), { waitSeconds: Number(headers["retry-after"]) || 1 });
    }
    // A mirror that knows no ranges sends the whole file again.
    let count = status === 206 ? had : 0;
    const observe = async function* (): AsyncGenerator<Uint8Array> {
      for await (const part of response) {
        timer.refresh();
        count += part.length;
        onBytes(count);
        yield part;
        if (count > file.bytes) return;
      }
    };
    await pipeline(observe, createWriteStream(path, { flags: status === 206 ? "a" : "w", mode: 0o600 }));
  } catch (error) {
    if (stall.signal.aborted) throw new TransientError(`no data for ${LONGEST_SILENCE_SECONDS} s`);
    throw PASSING_FAULTS.includes((error as NodeJS.ErrnoException).code ?? "")
      ? new TransientError("the connection was cut off")
      : error;
  } finally {
    clearTimeout(timer);
    stall.abort();
  }
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
