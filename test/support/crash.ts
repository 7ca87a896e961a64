import { join } from "node:path";
import { scratchFolder } from "./process.ts";

/** An environment in which a network's process crashes in place of answering a window that holds a word. */
export function crashingOn(word: string) {
  const script = `
    if (process.send && process.argv[2].includes("smollm2")) {
      const [send, texts] = [process.send.bind(process), []];
      process.on("newListener", function watch(event) {
        if (event !== "message") return;
        process.off("newListener", watch).on("message", ({ text }) => texts.push(text));
      });
      process.send = (message, ...rest) =>
        message.type === "correction" && texts.shift().includes("${word}")
          ? process.kill(process.pid, "SIGSEGV")
          : send(message, ...rest);
    }`;
  return { NODE_OPTIONS: `--require ${join(scratchFolder({ "crash.cjs": script }), "crash.cjs")}` };
}
