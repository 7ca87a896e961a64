import { describe, expect, test } from "vitest";
import { corrected, findings } from "../support/check.ts";

test.each([
  ["The ct eats fish and drinks milk.", "The cat eats fish and drinks milk."],
  ["We wnet to teh stroe adn bougth smoe bread.", "We went to the store and bought some bread."],
  ["He has a deep nollij of ancient history.", "He has a deep knowledge of ancient history."],
  ["She put it onthe table and left th eroom quietly.", "She put it on the table and left the room quietly."],
  ["- hadle errors", "- handle errors"],
  ["It’s true that he doesnt know.", "It’s true that he doesn’t know."],
  [
    "The dog wagged it's tail, and we did not want to loose him.",
    "The dog wagged its tail, and we did not want to lose him.",
  ],
  [
    "Our neighbours like the centre. Their favorate colur is red.",
    "Our neighbours like the centre. Their favourite colour is red.",
  ],
  [
    "Our neighbors like the center. Their favourate colur is red.",
    "Our neighbors like the center. Their favorite color is red.",
  ],
])("%s", async (typed, meant) => {
  expect(await corrected(typed)).toBe(meant);
});

describe.each(["smollm2-135m", "ngram"])("under %s", (model) => {
  test.each([
    "Dr. Oyelaran Vantreska met Tverdislav Quillfeather in Novgorod.",
    "The colour of the center is grey, and we organize the programme.",
    "He wrote that he would recieve [sic] the money.",
    "## Configuración del servidor\n\n- Installation und erste Schritte\n\nShe said je ne sais pas pourquoi and left.",
    "Call getUserName before the subtraits are reindexed by the linter.",
    "They use jQuery on a PaaS, support SSO and fend off a DDoS attack.",
  ])("this is left alone: %s", async (text) => {
    expect(await findings(text, { model })).toEqual([]);
  });

  test("a fault of grammar is no misspelling", async () => {
    expect(
      await findings("She go to school every day and have two cat.", { model, preferences: { grammar: false } }),
    ).toEqual([]);
  });

  test("a misspelling is still wrong when it is repeated", async () => {
    const text = ["mail", "the news", "a reply", "their pay", "help"]
      .map((thing) => `They will recieve ${thing} soon.`)
      .join("\n\n");
    expect(await corrected(text, { model })).toBe(text.replaceAll("recieve", "receive"));
  });

  test("so is a slip in a short word that no list knows", async () => {
    const text = ["it will rain", "she is right", "we should go", "they have left", "this is fair", "you can win"]
      .map((view) => `I thnk that ${view}.`)
      .join("\n\n");
    expect(await corrected(text, { model })).toBe(text.replaceAll("thnk", "think"));
  });

  test("a short name that the document keeps using is left alone", async () => {
    const uses = [
      "To force qv to rebuild, pass the flag.",
      "However, qv is not a clone.",
      "In some cases, qv allows it.",
      "By default, qv will create it.",
      "It was installed by qv.",
      "First, qv makes a list.",
    ];
    expect(await findings(uses.join("\n\n"), { model })).toEqual([]);
  });

  // The screen sees nothing wrong in a name that it does not know.
  test("a name is corrected to the document's own spelling", async () => {
    const others = ["spoke first", "agreed", "left early", "wrote back", "won"]
      .map((deed) => `Then Vantreska ${deed}.\n\n`)
      .join("");
    expect(await corrected(`${others}We all thanked Vantreksa for it.`, { model })).toBe(
      `${others}We all thanked Vantreska for it.`,
    );
  });

  test("a user's word is accepted and suggested", async () => {
    const text = "We recieve the zorblify output, and then zorbilfy it again.";
    expect(await corrected(text, { model, userWords: ["recieve", "zorblify"] })).toBe(
      text.replace("zorbilfy", "zorblify"),
    );
  });

  test("an improbable word with no candidate is flagged with no suggestion", async () => {
    expect(await findings("We bought some xkqzvwjhg at the market.", { model })).toMatchObject([
      { text: "xkqzvwjhg", suggestions: [], sure: false },
    ]);
  });

  test("suggestions are ranked and distinct", async () => {
    const [{ suggestions, kind }] = await findings("The glass bttle fell.", { model });
    expect([kind, suggestions[0]]).toEqual(["non-word", "bottle"]);
    expect(suggestions.length).toBeGreaterThan(1);
    expect(new Set(suggestions.map((text) => text.toLowerCase())).size).toBe(suggestions.length);
  });

  test("the flat channel corrects too, and marks nothing as sure", async () => {
    const found = await findings("It was a wonderfull day.", { model, channel: "flat" });
    expect(found.map(({ suggestions, sure }) => [suggestions[0], sure])).toEqual([["wonderful", false]]);
  });
});

test("a model without fitted trees spares terms and names too", async () => {
  const text = "We recieve a flurb from FastAPI. We recieve each flurb once. We recieve no flurb twice, or at nihgt.";
  const found = await findings(text, { model: "unigram" });
  expect(found.map((one) => one.text)).toEqual(["recieve", "recieve", "recieve", "nihgt"]);
});

test("a real word is sure in prose, and never in a comment", async () => {
  const text = "I received a long letter form my sister last week.";
  expect(await findings(text)).toMatchObject([{ text: "form", sure: true }]);
  expect(await findings(`# ${text}\n`, { language: "python" })).toMatchObject([{ text: "form", sure: false }]);
});

test("one word that carries meaning is never sure to be another", async () => {
  const found = await findings("Please make sure that the web sever is running before you start the client.");
  expect(found).toMatchObject([{ text: "sever", isProbable: true, sure: false }]);
});

test.each([
  ["decude", "The parser first attempts to decude the file from base64."],
  ["cnter", "We have no usage cnter for the first state."],
  ["fuctnios", "Each of these fuctnios returns a list of numbers."],
])("the letters of %s do not say which word was meant, so it is not sure", async (word, text) => {
  expect(await findings(text)).toMatchObject([{ text: word, isProbable: true, sure: false }]);
});

test("a misspelling is not sure where one of the user's own words is as close", async () => {
  const text = "The tool can then be imported in a wcript as usual.";
  expect(await findings(text)).toMatchObject([{ text: "wcript", sure: true }]);
  expect(await findings(text, { userWords: ["wcrypt"] })).toMatchObject([{ text: "wcript", sure: false }]);
});

test("a known misspelling is sure only to become the word that it is known for", async () => {
  const found = await findings("The counter must be unitialized before the loop starts.");
  expect(found).toMatchObject([{ text: "unitialized", isProbable: true, sure: false }]);
});

test("a name with capitals of its own is no known misspelling", async () => {
  expect(await findings("Nobody should call this method, which is only for use by TestNG. TestNG calls it.")).toEqual(
    [],
  );
});

test.each([
  ["iif", "Please use the absolute path iif the proxy is enabled."],
  ["mmaping", "The offset is needed for mmaping the rings into memory."],
  ["iranges", "She bought some apples and iranges at the market."],
  ["interfacy", "At least one network interfacy should be configured."],
])("%s may be jargon, and is never sure", async (word, text) => {
  expect(await findings(text)).toMatchObject([{ text: word, isProbable: true, sure: false }]);
});

test("nor is a short word that may be an abbreviation", async () => {
  expect(await findings("Please ask me iff you have any questions.")).toMatchObject([{ text: "iff", sure: false }]);
});

test("a known misspelling is not sure where the file's code has it as a name", async () => {
  const comment = "# Keep each of these values in a seperate list.\n";
  expect(await findings(comment, { language: "python" })).toMatchObject([{ text: "seperate", sure: true }]);
  const found = await findings(`${comment}seperate = start()\n`, { language: "python" });
  expect(found[0]).toMatchObject({ text: "seperate", where: "comment", sure: false });
});

test("no fix is sure beside another language", async () => {
  const found = await findings("We recieve mail. Unser Büro bleibt nächste Woche wegen Wartungsarbeiten geschlossen.");
  expect(found).toMatchObject([{ text: "recieve", sure: false }]);
});

test("UnigramSpell takes the most frequent nearest word, and never doubts a real one", async () => {
  expect(await corrected("A letter form teh algo rithm wasn't recieved.", { model: "unigram" })).toBe(
    "A letter form the algorithm wasn't received.",
  );
});

test.each(["", " \n\n", "12 + 3 = 15", "`code`", "😀".repeat(3000)])(
  "text without errors to find passes quietly (%#)",
  async (text) => {
    expect(await findings(text)).toEqual([]);
  },
);

test("a common word that a writer always misspells is mended each time", async () => {
  const people = ["My sister", "The teacher", "Our doctor", "A friend", "The driver"];
  const news = ["it would rain", "the shop was shut", "we were late", "nobody had come", "the road was closed"];
  const text = people.flatMap((who) => news.map((what) => `${who} told me thet ${what}.`)).join("\n\n");
  const found = (await findings(text)).filter((finding) => finding.text === "thet");
  expect(found.map(({ suggestions }) => suggestions[0])).toEqual(Array(25).fill("that"));
});

test("one word repeated at length is no prose, and is left alone", async () => {
  expect(await findings("a ".repeat(700))).toEqual([]);
});
