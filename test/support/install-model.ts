import { SMOLLM2_135M } from "../../models/hub/catalog.ts";
import { installModel } from "../../models/hub/install.ts";

/** The tests use the real model. */
export default async function setup() {
  await installModel(SMOLLM2_135M, ({ message, percent }) => {
    if (percent % 25 === 0) console.log(`${message}: ${percent}%`);
  });
}
