// Run it in a built checkout, or in a project that has nlmspell installed: node examples/check.mjs
import { createChecker } from "nlmspell";

const text = "I received a long letter form my sister. We frobnicate it on Wendesday.";

const checker = await createChecker({ words: ["frobnicate"] });
for (const { line, column, text: typed, suggestions } of await checker.check(text, { language: "markdown" })) {
  console.log(`${line}:${column} ${typed} -> ${suggestions[0]}`);
}
console.log(await checker.fix(text, { language: "markdown" }));
await checker.close();
