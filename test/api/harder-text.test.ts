import { describe, expect, test } from "vitest";
import { corrected, findings, projectWordsOf } from "../support/check.ts";

const model = "ngram";
const flagged = async (text: string, options = {}) =>
  (await findings(text, { model, ...options })).map((one) => one.text);

describe("fiction", () => {
  test.each([
    `"He's comin' down the road wi' somethin' in his hand," she said.`,
    `'I 'ope you 'aven't been waitin' long,' he said.`,
    `"Th-that is m-mine, and I wo-won't let go," she said.`,
    `"That is sooo good. Pleeeease stay," she said.`,
    `"I only wanted to apolog—" he began. "It was an accid..."`,
  ])("what is written as it is spoken is meant: %s", async (speech) => {
    expect(await flagged(`${speech} Then the door closed behnd them.`)).toEqual(["behnd"]);
  });

  test("a tripled letter, and a typo in quotes or before a dash, are still typos", async () => {
    const text = `A page is misssing, it has errros, and we did not 'recieve' it. "It is very importnat—more than you know."`;
    expect(await flagged(text)).toEqual(["misssing", "errros", "recieve", "importnat"]);
  });

  test("a speaker's dialect is meant, and a plain typo in it or around it is found", async () => {
    const text = `"I couldnae find the road hame, and naebody wouldnae help," said the old man, and he sat down by the fire.

"Ye didnae ask onybody, and that is definately your own fault," his wife answered from the kitchen.

They said nothing more that night, and in the morning the wether was clear enough for them to set out for the village.`;
    expect((await findings(text)).map((one) => one.text)).toEqual(["definately", "wether"]);
  });

  test("a learner's misplaced apostrophes are no dialect", async () => {
    const text = `One day the boy went to the markit with his freind, becuase they wanted to buy some bred for there famly.

"I whan't a cake, and I do'nt care wha't it costs," he said. "Wher'e is the shop?"

Then they walked home togther in the rain, and it was a very lovley day.`;
    expect(await flagged(text)).toEqual(expect.arrayContaining(["whan't", "do'nt", "wha't"]));
  });

  test("a speaker's recurring spelling is meant, unless the narrator has it too", async () => {
    const speech = `"I know nozing about it," he said. "There is nozing to tell."`;
    expect(await flagged(speech)).toEqual([]);
    expect(await flagged(`${speech} There was nozing more to say.`)).not.toEqual([]);
  });

  test("where the narrator speaks in dialect, only plain typos are flagged, and none is sure", async () => {
    const text = `I warn't feeling good that morning, so I laid in the grass. It ain't no use, and I knowed it. By and by
I throwed my traps down, and there warn't nobody around. I s'pose it was an hour b'fore I seen the raft. It was definately mine.`;
    expect(await findings(text, { model })).toMatchObject([{ text: "definately", sure: false }]);
  });
});

describe("science", () => {
  test("its terms are words", async () => {
    const text = "The isosurface of the enzyme differs between functionals, as in hypokalaemia and chemisorption.";
    expect(await flagged(text)).toEqual([]);
  });

  test("a short term that no list has is left alone", async () => {
    expect(await flagged("The structure of the apo enzyme differs.")).toEqual([]);
  });

  test.each([
    ["The drug inhibits acetylcholinesterace in the brain.", "acetylcholinesterase"],
    ["The polymer is made from Terepththalic acid.", "Terephthalic"],
  ])("they are suggested: %s", async (text, right) => {
    expect((await findings(text)).map(({ suggestions }) => suggestions[0])).toEqual([right]);
  });
});

describe("capitals", () => {
  test.each([
    ["PLEASE WAIT FOR TEH NEXT TRAIN TO ARRIVE.", "TEH", "THE"],
    ["It said NO ENTRY WITHOUT PERMISION FROM THE NHS in red.", "PERMISION", "PERMISSION"],
    ["# Getting Startd With the Command Line", "Startd", "Started"],
    ["# Instalation Guide", "Instalation", "Installation"],
  ])("%s is read as a sentence, and fixed in its own case", async (text, wrong, right) => {
    expect(await corrected(text, { model })).toBe(text.replace(wrong, right));
  });

  test("equal words in two cases each get a fix in their own", async () => {
    const text = "# READ THE WHOLE MANAUL FIRST\n\nRead the whole manaul first";
    expect(await corrected(text, { model })).toBe(text.replace("MANAUL", "MANUAL").replace("manaul", "manual"));
  });

  test.each(["# Running Traefik With Docker Swarm", "We support TLS, SSH, SFTP, LDAP and NTLM."])(
    "names and acronyms stay: %s",
    async (text) => expect(await flagged(text)).toEqual([]),
  );

  test("days, months and peoples need their capital, but no such fix is sure", async () => {
    expect(await findings("We study english on mondays, and eat french fries in march.", { model })).toMatchObject([
      { text: "english", rule: "capital", suggestions: ["English"], sure: false },
      { text: "mondays", rule: "capital", suggestions: ["Mondays"], sure: false },
    ]);
  });

  test.each([
    ["The stemmer for english is the default.", { projectWords: projectWordsOf("english") }],
    ["The stemmer for english is chosen with `english`.", {}],
    ['The default is "english".', {}],
    ["see you on monday", {}],
  ])("lower case may be meant: %s", async (text, preferences) =>
    expect(await flagged(text, { preferences })).toEqual([]),
  );
});

describe("a document's own words", () => {
  test("a plain error is flagged however often it stands", async () => {
    const line = (thing: string) => `The ${thing} is copied form the server.`;
    expect(await flagged(line("file"))).toEqual(["form"]);
    expect(await flagged(["file", "page", "list", "key"].map(line).join("\n\n"))).toHaveLength(4);
  });

  test("a project's term is accepted and suggested", async () => {
    const text = "Each worker holds one lockett, and the locktet expires.";
    expect(await corrected(text, { model, preferences: { projectWords: projectWordsOf("lockett") } })).toBe(
      text.replace("locktet", "lockett"),
    );
  });

  test("a verb's particle stays apart from its 'to'", async () => {
    expect(await flagged("They are locked in to the plan, and we moved on to the next one.")).toEqual([]);
  });
});

test.each([
  ["american", "color center organize analyze traveled defense"],
  ["british", "colour centre organize analyse travelled defence", "colour centre organise analyse travelled defence"],
  ["canadian", "colour centre organize analyze travelled defence"],
  ["australian", "colour centre organise analyse travelled defence"],
  ["oxford", "colour centre organize analyse travelled defence"],
])("%s spelling takes its own side of each difference", async (dialect, fromAmerican, fromBritish = fromAmerican) => {
  const respelled = async (words: string) => {
    const found = await findings(words, { model, preferences: { dialect } });
    const twins = new Map(found.filter(({ rule }) => rule).map(({ text, suggestions }) => [text, suggestions[0]]));
    return words.replace(/\w+/g, (word) => twins.get(word) ?? word);
  };
  expect(await respelled("color center organize analyze traveled defense")).toBe(fromAmerican);
  expect(await respelled("colour centre organise analyse travelled defence")).toBe(fromBritish);
  expect(await respelled("prize size seize advertise surprise exercise program")).toBe(
    "prize size seize advertise surprise exercise program",
  );
});
