import { once } from "node:events";
import { encodeText, streamLines } from "../api/files/text-file.ts";
import { fixesOf } from "../core/finding.ts";
import { counted } from "../core/helpers/counts.ts";
import { PLAIN_TEXT } from "../core/prose/formats.ts";
import { applyReplacements } from "../core/span.ts";
import { commandLineProjects } from "./check-inputs.ts";
import { startEngine } from "./engine.ts";
import type { CommonOptions } from "./options.ts";
import { Pipeline } from "./pipeline.ts";
import { printText, tell } from "./terminal.ts";

/** Corrects stdin as it comes, with each line as a document of its own. */
export async function fixLines(options: CommonOptions, all: boolean): Promise<void> {
  const project = commandLineProjects(options).at(process.cwd());
  if (project.problems.length > 0) throw new Error(project.problems[0]);
  const preferences = project.preferencesFor();
  // A corpus would only push everything else out of the cache.
  const settings = { ...project.settings, cache: false };
  const engine = startEngine(options, Number.POSITIVE_INFINITY);
  const pipeline = new Pipeline(engine);
  let [lines, fixed] = [0, 0];
  try {
    for await (const { text, encoding, hasMark } of streamLines(process.stdin, options.encoding)) {
      const isFirst = lines++ === 0;
      const document = await engine.parse(text, options.language ?? PLAIN_TEXT, { preferences });
      await pipeline.add(document, settings, "", async (checking) => {
        const fixes = fixesOf((await checking).findings, all);
        const corrected = applyReplacements(text, fixes);
        fixed += fixes.length;
        if (!printText(corrected, encodeText(corrected, encoding, hasMark && isFirst)))
          await once(process.stdout, "drain");
      });
    }
  } catch (error) {
    throw new Error(`stdin, after line ${lines}: ${(error as Error).message}`);
  } finally {
    await pipeline.drain().finally(() => engine.close());
  }
  tell(`${counted(fixed, "fix", "fixes")} made in ${counted(lines, "line")}`);
}
