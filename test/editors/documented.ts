import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CLI, ROOT, scratchFolder } from "../support/process.ts";

export const LETTER = `${readFileSync(join(ROOT, "examples/letter.md"), "utf8").replace("I received", "😀 I received")}\nThe parcel is still in the wearhouse.\n`;

/** The block of a language in docs/editors.md, so that what is tested is what users copy. */
export function documentedSetup(language: string) {
  return new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(
    readFileSync(join(ROOT, "docs/editors.md"), "utf8"),
  )?.[1] as string;
}

/** A home for an editor, with the built command on the path. */
export function editorHome(files: Record<string, string>) {
  const cwd = scratchFolder({ "letter.md": LETTER, "nlmspell.toml": "", ...files });
  symlinkSync(CLI, join(cwd, "nlmspell"));
  const folders = Object.fromEntries(
    ["CONFIG", "STATE", "DATA", "CACHE"].map((name) => [`XDG_${name}_HOME`, join(cwd, name.toLowerCase())]),
  );
  return { cwd, env: { PATH: cwd + delimiter + process.env.PATH, LANG: "C.UTF-8", ...folders } };
}
