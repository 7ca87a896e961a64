// No one has looked at a file that a walk has found, so a fix in it is sure only if nothing seems to depend on its words.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { ProseDocument } from "../../core/document/document.ts";
import type { Anchor, Finding } from "../../core/finding.ts";
import { countEach } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { type Format, PLAIN_TEXT } from "../../core/prose/formats.ts";
import { unsureWhereThick } from "../../core/safety/thick-errors.ts";
import type { Pause } from "../engine/time-slices.ts";
import { isWithin, slashedPath } from "../files/folders.ts";
import { type Match, openPhraseSearch, type PhraseSearch } from "./phrase-search.ts";
import { projectRootOf } from "./project-index.ts";

/** The endings of a file that signs or sums up the one beside it. */
const SEALS = ["asc", "sig", "gpg", "minisig", "p7s", "sigstore", "sigstore.json", "md5", "sha1", "sha256", "sha512"];
const HASHES = ["md5", "sha1", "sha256", "sha384", "sha512"];
/** A line in a list of checksums of any kind, in GNU's form or in BSD's. */
const CHECKSUM_LINE = /^[\da-f]{32,}\s+\*?(.+)|^[\w-]+ ?\((.+)\) ?= [\da-f]{32,}/gim;
const PROSE_NAME = /^(?:readme|news|change(?:s|log)|install|todo)(?:\.|$)/i;
const PROSE_PLACE = /^[^/]*$|^(?:doc(?:s|umentation)?|manual)\//i;
/** It has a label or a column, or the next line does not go on with its sentence. */
const RECORD = /^.*\S(?:\t| ?\|).*|^\S*_.*|^.*[.!?]\r?\n(?= *\S)|^.+\r?\n(?= *[^\s\p{Ll}])/gmu;

export class WalkEvidence {
  /** By path, why fixes were held back. */
  readonly doubts = new Map<string, Set<string>>();
  readonly #folders: readonly string[];
  readonly #pause: Pause;
  readonly #searches = new Map<string, Promise<PhraseSearch>>();

  /** `folders` are those at which the walk began. */
  constructor(folders: readonly string[], pause: Pause) {
    [this.#folders, this.#pause] = [folders.map((folder) => resolve(folder)), pause];
  }

  /** Returns the findings, of which fewer may be sure. Without `document`, they have been through `unsureWhereThick`. */
  async vet<T extends Finding>(path: string, findings: T[], format?: Format, document?: ProseDocument): Promise<T[]> {
    const repeats = countEach(findings.flatMap(({ sure, anchor }) => (sure ? phrasesAround(anchor) : [])));
    if (!findings.some(({ sure }) => sure)) return findings;
    const [real, folder] = [realpathSync(path), dirname(resolve(path))];
    const root = realpathSync(projectRootOf(folder) ?? this.#folders.find((top) => isWithin(top, folder)) ?? folder);
    const search = await cached(this.#searches, root, () => openPhraseSearch(root, this.#pause));
    const naming = (await search([basename(real)])).filter((match) => match.path !== real);
    const isAmongProse = this.#folders.includes(folder) || PROSE_PLACE.test(slashedPath(root, real));
    // A program names its data.
    const isProse =
      format !== PLAIN_TEXT || PROSE_NAME.test(basename(real)) || (isAmongProse && !naming[0] && hasParagraphs(real));
    const seal = await sealOf(real, root, naming, search);
    const echoes = new Map<string, string>();
    for (const { phrase, count, path: other } of await search([...repeats.keys()]))
      if (other !== real || count > (repeats.get(phrase) as number))
        echoes.set(phrase, `"${phrase}" also stands in ${slashedPath(root, other)}`);
    function doubtAbout({ sure, anchor }: Finding): string | undefined {
      if (seal) return `${slashedPath(root, seal)} holds its signature or checksum`;
      if (!isProse) return "it is plain text, which may be data";
      return sure ? phrasesAround(anchor).flatMap((phrase) => echoes.get(phrase) ?? [])[0] : "it is thick with errors";
    }
    return (document ? unsureWhereThick(findings, document) : findings).map((finding, index) => {
      const reason = findings[index].sure && doubtAbout(finding);
      if (reason) cached(this.doubts, path, () => new Set()).add(reason);
      return reason ? { ...finding, sure: false } : finding;
    });
  }
}

/** The file that holds another's signature or checksum, if any does. `naming` are those that have its name. */
async function sealOf(path: string, root: string, naming: Match[], search: PhraseSearch): Promise<string | undefined> {
  const digests = HASHES.map((name) => createHash(name).update(readFileSync(path)).digest());
  const [summing] = await search(digests.flatMap((digest) => [digest.toString("hex"), digest.toString("base64")]));
  const listing = naming.find(({ path: list, text }) =>
    Array.from(text.matchAll(CHECKSUM_LINE), ([, gnu, bsd]) => gnu ?? bsd).some((name) =>
      [root, dirname(list)].some((folder) => resolve(folder, name) === path),
    ),
  );
  const beside = SEALS.flatMap((ending) => [`${path}.${ending}`, path.replace(/(?:\.\w+)?$/, `.${ending}`)]);
  return (summing ?? listing)?.path ?? beside.find(existsSync);
}

/** It opens as a sentence does, and fewer than half of its lines are records. */
function hasParagraphs(path: string): boolean {
  const text = readFileSync(path, "utf8").replaceAll("\0", "");
  const [records, lines] = [RECORD, /^.*\S/gm].map((pattern) => text.match(pattern)?.length ?? 0);
  return /^\P{L}*\p{Lu}/u.test(text) && 2 * records < lines;
}

/** The words of a finding with two of their neighbours, in each way. */
function phrasesAround({ before, word, after }: Anchor): string[] {
  const parts = [...before.split(" "), word, ...after.split(" ")].filter(Boolean);
  return parts.slice(2).map((_, index) => parts.slice(index, index + 3).join(" "));
}
