// The process in which a model runs. Native code can crash or hang, and must not take its parent along.
import type { CorrectionRequest } from "../../../core/corrector.ts";
import { openCorrector } from "../model-choice.ts";
import type { FromModel, ModelLaunch } from "./messages.ts";

const HEARTBEAT_MS = 2000;

function send(message: FromModel): void {
  // The parent may be gone already.
  process.send?.(message, () => {});
}

/** A timer only runs between two batches, so it tells slow work from a hang. */
async function withHeartbeat<T>(work: Promise<T>): Promise<T> {
  const heartbeat = setInterval(() => send({ type: "working" }), HEARTBEAT_MS);
  return work.finally(() => clearInterval(heartbeat));
}

const { choice, threads }: ModelLaunch = JSON.parse(process.argv[2]);
const opening = withHeartbeat(
  openCorrector(choice, { threads, onProgress: (progress) => send({ type: "progress", progress }) }),
);
const fail = (error: Error): void => send({ type: "failure", reason: error.message });
let turn = opening.then(() => send({ type: "loaded" }), fail);

process.on("disconnect", () => process.exit());
process.on("message", (request: CorrectionRequest) => {
  turn = turn
    .then(async () => send({ type: "correction", correction: await withHeartbeat((await opening).correct(request)) }))
    .catch(fail);
});
