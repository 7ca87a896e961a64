import { createWriteStream, rmSync, statSync } from "node:fs";
import { type IncomingMessage, STATUS_CODES } from "node:http";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { checksumOf } from "../storage/checksum.ts";
import type { HubFile, HubModel } from "./catalog.ts";

const DEFAULT_HUB = "https://huggingface.co";
/** With the start of the process, a hub that does not answer then costs less than ten seconds. */
const LONGEST_SILENCE_SECONDS = 7;
/** How many attempts in a row may fail without adding a byte. */
const ATTEMPTS = 3;
/** All the pauses that the hub asks for during one file may add up to this. */
const LONGEST_WAIT_SECONDS = 30;
const SHORTEST_PAUSE_MS = 500;
const CUT_OFF_CODES = ["ECONNRESET", "EPIPE", "ERR_STREAM_PREMATURE_CLOSE"];

/** A failure that another attempt may not meet. */
class TransientError extends Error {
  waitSeconds = 0;
}

/** `state` is that of the model which would be downloaded. */
export function assertOnline(state: "damaged" | "not downloaded"): void {
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? ""))
    throw new Error(`it is ${state}, and HF_HUB_OFFLINE is set`);
}

/** Completes a file at `path`, and fails unless it has the pinned checksum. `onBytes` gets how much of it is there. */
export async function downloadFile(
  model: HubModel,
  file: HubFile,
  path: string,
  onBytes: (count: number) => void,
): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || DEFAULT_HUB).replace(/\/+$/, "");
  for (let failures = 0, furthest = 0, waited = 0; ; ) {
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
      if (
        !(error instanceof TransientError) ||
        failures >= ATTEMPTS ||
        waited + error.waitSeconds > LONGEST_WAIT_SECONDS
      ) {
        const advice = /certificate/i.test(message) ? "; name your certificate authority in NODE_EXTRA_CA_CERTS" : "";
        // An endpoint may carry a password, which must not reach a log.
        throw new Error(
          `downloading ${file.name} from ${hub} failed: ${message || code}${advice}`.replace(/\/\/[^/@\s]*@/g, "//"),
        );
      }
      waited += error.waitSeconds;
      await sleep(Math.max(1000 * error.waitSeconds, SHORTEST_PAUSE_MS));
    }
  }
}

async function fetchRest(url: string, file: HubFile, path: string, onBytes: (count: number) => void): Promise<void> {
  const { get } = await import("./request.ts");
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(), LONGEST_SILENCE_SECONDS * 1000);
  const had = sizeOf(path);
  try {
    const headers: Record<string, string> = had > 0 ? { range: `bytes=${had}-` } : {};
    const options = { headers, signal: stall.signal, timeoutMs: LONGEST_SILENCE_SECONDS * 1000 + 100 };
    const token = process.env.HF_TOKEN?.trim();
    let response = await get(url, { ...options, token });
    // The models are public, so a token that has expired need not stand in the way.
    if (token && response.statusCode === 401) response = await get(url, options);
    const status = response.statusCode;
    if (status === 416) return;
    if (status !== 200 && status !== 206) throw errorOf(response);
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
    // A transfer that stalled is resumed. A hub that sent nothing is not asked again, since each try costs the full wait.
    if (stall.signal.aborted)
      throw new (sizeOf(path) > had ? TransientError : Error)(`no data for ${LONGEST_SILENCE_SECONDS} s`);
    throw CUT_OFF_CODES.includes((error as NodeJS.ErrnoException).code ?? "")
      ? new TransientError("the connection was cut off")
      : error;
  } finally {
    clearTimeout(timer);
    stall.abort();
  }
}

function errorOf({ statusCode = 0, headers }: IncomingMessage): Error {
  const reason = `HTTP ${statusCode} ${STATUS_CODES[statusCode] ?? ""}`.trim();
  if (statusCode !== 429 && statusCode < 500) return new Error(reason);
  // The hub sends `RateLimit: "resolvers";r=REQUESTS_LEFT;t=SECONDS_UNTIL_RESET`. Mirrors may send Retry-After.
  const reset = statusCode === 429 ? /;\s*t=(\d+)/.exec(String(headers.ratelimit))?.[1] : undefined;
  const advice = reset ? `; the limit is reset in ${reset} s, and HF_TOKEN raises it` : "";
  const waitSeconds = Number(headers["retry-after"] ?? reset) || 1;
  return Object.assign(new TransientError(reason + advice), { waitSeconds });
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
