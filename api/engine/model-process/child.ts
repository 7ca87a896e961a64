// The process in which a model runs. Native code can crash or hang, and must not take its parent along.
import type { Correction, CorrectionRequest } from "../../../core/corrector.ts";
import { openCorrector } from "../model-choice.ts";
import type { FromModel, ModelLaunch } from "./messages.ts";

const HEARTBEAT_MS = 2000;
/** Windows of so many characters are searched side by side, to share the language model's runs. More would need much memory. */
const CHARACTERS_AT_ONCE = 3000;

function send(message: FromModel): void {
  // The parent may be gone already.
  process.send?.(message, () => {});
}

/** A timer only runs between two batches, so it tells slow work from a hang. */
async function withHeartbeat<T>(work: Promise<T>): Promise<T> {
  const heartbeat = setInterval(() => send({ type: "working" }), HEARTBEAT_MS);
  return work.finally(() => clearInterval(heartbeat));
}

const { choice, isOneByOne, ...session }: ModelLaunch = JSON.parse(process.argv[2]);
const opening = withHeartbeat(
  openCorrector(choice, { ...session, onProgress: (progress) => send({ type: "progress", progress }) }),
);
const fail = (error: Error): void => send({ type: "failure", reason: error.message });
const inbox: CorrectionRequest[] = [];
let turn = opening.then(() => send({ type: "loaded" }), fail);

async function answerSome(): Promise<void> {
  const corrector = await opening;
  // Without the screen, one window fills a run.
  let room = isOneByOne || !choice.screen ? 0 : CHARACTERS_AT_ONCE;
  const answers: Promise<Correction>[] = [];
  for (let request = inbox.shift(); request; request = room > 0 ? inbox.shift() : undefined) {
    room -= request.text.length;
    answers.push(corrector.correct(request));
  }
  for (const correction of await withHeartbeat(Promise.all(answers))) send({ type: "correction", correction });
}

process.on("disconnect", () => process.exit());
process.on("message", (request: CorrectionRequest) => {
  inbox.push(request);
  turn = turn.then(answerSome).catch(fail);
});
