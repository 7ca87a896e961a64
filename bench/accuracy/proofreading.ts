// How many of the edits on which proofreaders agreed a checker makes, and how often it flags what none of them touched.
import type { Finding } from "../../core/finding.ts";
import { readPlainText } from "../../core/prose/formats/plain-text.ts";
import { applyReplacements, type Replacement, type Span } from "../../core/span.ts";
import type { DataFolder } from "../../research/evaluation/data-folder.ts";
import { percent, tokensOf } from "../../research/evaluation/metrics.ts";
import { printTable, type System } from "./systems.ts";

/** `type` is a label of the ERRANT scheme, such as "R:NOUN:NUM". */
interface Edit extends Span {
  readonly right: string;
  readonly type: string;
  readonly agreed: boolean;
}

interface Sentence {
  readonly text: string;
  readonly edits: readonly Edit[];
}

const SETS = ["proofread-web", "proofread-learners"];
/** The sentences come in no order, and so many make a document of a page. */
const PAGE = 13;
const LONGEST_EDIT = 2;
const BY_LABEL: [string, RegExp][] = [
  ["Misspellings", /SPELL/],
  ["Determiners", /DET/],
  ["Prepositions", /PREP|PART/],
  ["Forms", /NUM|SVA|FORM|TENSE|MORPH|INFL/],
  ["Other words", /./],
];
const GROUPS = ["Capitals", "Compounds", "Apostrophes", ...BY_LABEL.map(([name]) => name)];

export async function reportProofreading(data: DataFolder, systems: readonly System[]): Promise<void> {
  for (const set of SETS) {
    const sentences: Sentence[] = data.lines(`${set}/sentences.jsonl`).map((line) => JSON.parse(line));
    const words = tokensOf(sentences.map(({ text }) => text).join(" ")).length;
    const rows: (string | number)[][] = [];
    for (const system of systems) {
      const found = await findingsBySentence(sentences, system);
      const outcomes = sentences.map((sentence, index) => compare(sentence, found[index]));
      const [errors, findings] = [outcomes.flatMap((one) => one.errors), outcomes.flatMap((one) => one.findings)];
      const madeOf = (some: typeof errors): number => percent(some.filter(({ isMade }) => isMade).length, some.length);
      rows.push([
        system.name,
        ...GROUPS.map((name) => madeOf(errors.filter(({ group }) => group === name))),
        madeOf(errors),
        percent(findings.filter(({ isExact }) => isExact).length, findings.length),
        ((1000 * findings.filter(({ isTouched }) => !isTouched).length) / words).toFixed(2),
      ]);
    }
    printTable(
      `${set}: agreed edits made, %`,
      ["", ...GROUPS, "All", "Exact findings, %", "Untouched, per 1,000 words"],
      rows,
    );
  }
}

/** Each finding's first suggestion, with offsets into its sentence. */
async function findingsBySentence(sentences: readonly Sentence[], system: System): Promise<Replacement[][]> {
  const found: Replacement[][] = [];
  for (let first = 0; first < sentences.length; first += PAGE) {
    const texts = sentences.slice(first, first + PAGE).map(({ text }) => text);
    const findings = await system.check(texts.join("\n\n"), readPlainText, false);
    let offset = 0;
    for (const text of texts) {
      const moved = ({ start, end, suggestions }: Finding): Replacement => {
        const span = { start: start - offset, end: end - offset };
        return { ...span, text: suggestions[0] ?? text.slice(span.start, span.end) };
      };
      found.push(findings.map(moved).filter(({ start }) => start >= 0 && start < text.length));
      offset += text.length + 2;
    }
  }
  return found;
}

function compare(
  { text, edits }: Sentence,
  findings: readonly Replacement[],
): { errors: { group: string; isMade: boolean }[]; findings: { isExact: boolean; isTouched: boolean }[] } {
  const ours = findings.map((finding) => normalized(applyReplacements(text, [finding])));
  const theirs = edits.map((edit) => normalized(applyReplacements(text, [{ ...edit, text: ` ${edit.right} ` }])));
  return {
    errors: edits.flatMap((edit, at) => {
      const group = edit.agreed && groupOf(text, edit, theirs[at]);
      return group ? { group, isMade: ours.includes(theirs[at]) } : [];
    }),
    findings: findings.map(({ start, end }, at) => ({
      isExact: theirs.includes(ours[at]),
      isTouched: edits.some((edit) => edit.start <= end + 1 && start <= edit.end + 1),
    })),
  };
}

/** Nothing for commas, dashes, quotation marks and rewritten phrases, which we do not look for. */
function groupOf(text: string, { start, end, right, type }: Edit, edited: string): string | undefined {
  const typed = normalized(text);
  const differsOnlyIn = (signs: RegExp): boolean => typed.replace(signs, "") === edited.replace(signs, "");
  if (typed === edited || /--|[—–]/.test(text.slice(Math.max(0, start - 1), end + 1))) return undefined;
  if (typed.toLowerCase() === edited.toLowerCase()) return "Capitals";
  if (differsOnlyIn(/[- ]/g)) return "Compounds";
  if (differsOnlyIn(/'/g) || /POSS|CONTR/.test(type)) return "Apostrophes";
  const isLong = [right, text.slice(start, end)].some((words) => words.split(" ").length > LONGEST_EDIT);
  if (isLong || differsOnlyIn(/\P{L}/gu) || /PUNCT|ORTH/.test(type)) return undefined;
  return BY_LABEL.find(([, labels]) => labels.test(type))?.[0];
}

/** The proofreaders edited tokens, so the spaces around marks say nothing. */
function normalized(text: string): string {
  const plain = text.replace(/[‘’]/g, "'").replaceAll(" n't", "n't");
  return tokensOf(plain.replace(/\s*([^\p{L}\p{N}\s])\s*/gu, "$1")).join(" ");
}
