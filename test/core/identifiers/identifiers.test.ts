import { expect, test } from "vitest";
import { partsOf } from "../../../core/vocabulary/name-parts.ts";
import { corrected, findings } from "../../support/check.ts";
import { readerFor } from "../../support/words.ts";

const flagged = async (language: string, source: string, options = {}) =>
  (await findings(source, { language, model: "ngram", ...options }))
    .map(({ text, suggestions }) => `${text}>${suggestions[0]}`)
    .join(" ");

test.each([
  ["parseHTTPHeaderIDs", "parse HTTP Header IDs"],
  ["MAX_RETRY_2nd", "MAX RETRY nd"],
  ["__utf8_toXML", "utf to XML"],
])("%s is split", (name, parts) => {
  expect(
    partsOf(name)
      .map(({ text }) => text)
      .join(" "),
  ).toBe(parts);
});

test.each([
  [
    "typescript",
    'import { no } from "x"; const { nor } = no, [a] = no; function b(c, d = no) { no.nor({ no: 1 }); this.e = 1; no = 1; } class f { g = 1; h() {} override no() {} } interface i { j: No } enum k { l, m = 1 } no((n) => 1, o => 1);',
    "a b c d e f g h i j k l m n o",
  ],
  [
    "python",
    "from no import nor\nclass a(No):\n  def b(c, d: No, e=no):\n    self.f = no(nor=1)\n    g, h = no.nor\n    no.nor = 1\n    for i in no: pass",
    "a b c d e f g h i",
  ],
  [
    "rust",
    "use no::nor; struct a { b: No } enum c { d } fn e(f: No) { let g = no(); } impl No for Nor { fn no() {} }",
    "a b c d e f g",
  ],
  [
    "go",
    'package no\nimport nor "x"\ntype a struct { b No }\nfunc c(d No) { e, f := no.Nor(); no = 1 }',
    "a b c d e f",
  ],
  [
    "c",
    "#define a 1\nstruct b { int c; }; enum d { e }; int f(struct no *g, nor_t) { int h = no(), i[2]; no = 1; }",
    "a b c d e f g h i",
  ],
  [
    "java",
    "import no.Nor; class a extends No { int b; void c(No d) { No e = no(); } @Override void no() {} }",
    "a b c d e",
  ],
  [
    "csharp",
    "using No; class a { int b { get; } void c(No d) { var e = no(); } public override void No() {} }",
    "a b c d e",
  ],
  ["ruby", "class A < No\n  def b(c, d: 1)\n    e = no.nor\n    @f = 1\n  end\nend", "A b c d e @f"],
  ["php", "<?php use No; class a { const b = 1; function c($d) { $e = no(); } }", "a b c $d $e"],
  ["shellscript", "a() { b=1; no $nor; }", "a b"],
  ["kotlin", "import no.nor\nclass a { fun b(c: No) { val d = no() }\n override fun no() {} }", "a b c d"],
])("what %s defines", async (language, source, names) => {
  const { identifiers = [] } = (await readerFor(language))(source);
  const sorted = identifiers.toSorted((a, b) => a.start - b.start);
  expect([...new Set(sorted.map(({ start, end }) => source.slice(start, end)))].join(" ")).toBe(names);
});

test("a name is flagged where it is defined, once, in its own case", async () => {
  const source =
    "lib.recieveAll(getMesage);\nfunction getMesage() {}\nconst MAX_LENGHT = 1, retry_cuont = getMesage();\nfunction f(retry_cuont) {}";
  expect(await flagged("javascript", source)).toBe("Mesage>Message LENGHT>LENGTH cuont>count");
  expect(await corrected(source, { language: "javascript", model: "ngram" })).toBe(source);
});

test("abbreviations and compounds are left alone", async () => {
  const names =
    "ctx impl dirname nbytes klass cfg buf strlen argv tmpdir idx msgs params keyfn resizer utime isatty lhs isntEmpty doesntFit";
  expect(await flagged("javascript", `let ${names.replaceAll(" ", ", ")};`)).toBe("");
});

test("the rest of the file tells which word was meant", async () => {
  expect(await flagged("javascript", "let lastHedaer, cleanBuffre;")).toBe("Hedaer>Header Buffre>Buffer");
  expect(await flagged("javascript", "let glorbinateAll, glorbinateOne, glorbinateTwo, glorbiante;")).toBe(
    "glorbiante>glorbinate",
  );
});

test("a word list or a directive accepts a name", async () => {
  expect(await flagged("javascript", "let getMesage, maxLenght;", { userWords: ["mesage", "maxLenght"] })).toBe("");
  expect(await flagged("javascript", "let getMesage; // nlmspell: ignore-line")).toBe("");
});
