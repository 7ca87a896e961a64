// The child process in which a neural corrector runs. Native code can crash or hang, and must not take the server along.
import { openCorrector } from "../workspace/models.ts";
import type { FromModel, ToModel } from "./model-messages.ts";

function send(message: FromModel): void {
  process.send?.(message);
}

function fail(error: Error): void {
  send({ type: "failure", reason: error.message });
}

process.on("disconnect", () => process.exit());
openCorrector(JSON.parse(process.argv[2]), { onProgress: (progress) => send({ type: "progress", progress }) }).then(
  (corrector) => {
    process.on("message", (request: ToModel) => {
      corrector.correct(request).then((correction) => send({ type: "correction", correction }), fail);
    });
    send({ type: "ready" });
  },
  fail,
);
