import { expect, test } from "vitest";
import { readPlainText } from "../../../core/prose/formats/plain-text.ts";
import { LONGEST_WINDOW, sentencesOf, windowsOf } from "../../../core/prose/windows.ts";

const windows = (text: string) => windowsOf(readPlainText(text).paragraphs[0]);
const sentences = Array.from(
  { length: 300 },
  (_, index) => `This is the \`code\` sentence with the number ${index * 37}00.`,
);

test("a long paragraph is cut at sentence ends, and loses nothing", () => {
  const cut = windows(sentences.join(" "));
  expect(cut.map(({ text }) => text).join(" ")).toBe(sentences.join(" "));
  for (const { text, locked } of cut) {
    expect(text).toMatch(/^This.*\.$/);
    expect(text.length).toBeLessThanOrEqual(LONGEST_WINDOW);
    expect(locked.map(({ start, end }) => text.slice(start, end))).toEqual(text.match(/`code`/g));
  }
});

test("an edit changes no window but its own", () => {
  const before = new Set(windows(sentences.join(" ")).map(({ text }) => text));
  const after = windows(sentences.with(3, sentences[3].replace("This", "That one")).join(" "));
  expect(after.filter(({ text }) => !before.has(text))).toHaveLength(1);
});

test.each(["word ".repeat(20_000), "x".repeat(100_000), "Same again. ".repeat(9000)])(
  "text with no good place to cut is still bounded (%#)",
  (text) => {
    const cut = windows(text);
    expect(Math.max(...cut.map((window) => window.text.length))).toBeLessThanOrEqual(LONGEST_WINDOW);
    expect(
      cut
        .map((window) => window.text)
        .join("")
        .replaceAll(" ", ""),
    ).toBe(text.replaceAll(" ", ""));
  },
);

test.each(["It fell by 0.33%. Next it rose.", "It is known [12]. Next it rose."])("%s has two sentences", (text) => {
  expect(sentencesOf(text, 900)).toHaveLength(2);
});
