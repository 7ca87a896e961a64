// No one has looked at a file that a walk has found, so a fix in it is sure only if nothing seems to depend on its words.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import type { Anchor, Finding } from "../../core/finding.ts";
import { countEach } from "../../core/helpers/counts.ts";
import { cached } from "../../core/helpers/memo.ts";
import { type Format, PLAIN_TEXT } from "../../core/prose/formats.ts";
import type { Pause } from "../engine/time-slices.ts";
import { isWithin, slashedPath } from "../files/folders.ts";
import { decodeLoosely } from "../files/text-file.ts";
import { openPhraseSearch, type PhraseSearch } from "./phrase-search.ts";
import { projectRootOf } from "./project-index.ts";

/** The endings of a file that signs or sums up the one beside it. */
const SEALS = ["asc", "sig", "gpg", "minisig", "p7s", "sigstore", "sigstore.json", "md5", "sha1", "sha256", "sha512"];
const HASHES = ["md5", "sha1", "sha256", "sha384", "sha512"];
/** A line in a list of checksums of any kind, in GNU's form or in BSD's. */
const CHECKSUM_LINE = /^[\da-f]{32,}\s+\*?(?:\.\/)?(.+)|^[\w-]+ ?\((?:\.\/)?(.+)\) ?= [\da-f]{32,}/gim;
const PROSE_NAME = /^(?:readme|news|change(?:s|log)|install|todo)(?:\.|$)/i;
const PROSE_FOLDER = /^(?:doc(?:s|umentation)?|manual)\//i;
/** It has a label or a column, or the next line does not go on with its sentence. */
const RECORD = /^.*\S(?:\t| ?\|).*|^\S*_.*|^.*[.!?]\r?\n(?= *\S)|^.+\r?\n(?= *[^\s\p{Ll}])/gmu;

export class WalkEvidence {
  readonly #folders: readonly string[];
  readonly #pause: Pause;
  readonly #searches = new Map<string, Promise<PhraseSearch>>();

  /** `folders` are those at which the walk began. */
  constructor(folders: readonly string[], pause: Pause) {
    this.#folders = folders;
    this.#pause = pause;
  }

  /** Returns the findings, of which fewer may be sure, and tells `onDoubt` why. */
  async vet<T extends Finding>(
    path: string,
    format: Format | undefined,
    findings: readonly T[],
    onDoubt?: (reason: string) => void,
  ): Promise<readonly T[]> {
    const sure = findings.filter((one) => one.sure);
    if (sure.length === 0) return findings;
    const [real, tops] = [realpathSync(path), this.#folders.filter((folder) => isWithin(folder, path))];
    const root = realpathSync(projectRootOf(dirname(path)) ?? tops[0] ?? dirname(path));
    const search = await cached(this.#searches, root, () => openPhraseSearch(root, this.#pause));
    const isText = format === PLAIN_TEXT && !PROSE_NAME.test(basename(path));
    const isAmongProse =
      dirname(real) === root || tops.includes(dirname(path)) || PROSE_FOLDER.test(slashedPath(root, real));
    const forAll =
      sealOf(real, root, search) ??
      (isText && !(isAmongProse && readsAsProse(real, search)) ? "it is plain text, which may be data" : undefined);
    const repeats = countEach(sure.flatMap(({ anchor }) => phrasesAround(anchor)));
    const echoOf = (phrase: string): string[] =>
      search(phrase)
        .filter((other) => other.path !== real || other.count > (repeats.get(phrase) as number))
        .map((other) => `"${phrase}" also stands in ${slashedPath(root, other.path)}`);
    return findings.map((finding) => {
      const reason = finding.sure && (forAll ?? phrasesAround(finding.anchor).flatMap(echoOf)[0]);
      if (reason) onDoubt?.(reason);
      return reason ? { ...finding, sure: false } : finding;
    });
  }
}

/** Says what signature or checksum covers a file, if any does. */
function sealOf(path: string, root: string, search: PhraseSearch): string | undefined {
  const bytes = readFileSync(path);
  const digests = HASHES.map((name) => createHash(name).update(bytes).digest());
  const lists = ({ path: list, text }: { path: string; text: string }): boolean =>
    Array.from(text.matchAll(CHECKSUM_LINE), ([, gnu, bsd]) => gnu ?? bsd).some((name) =>
      [root, dirname(list)].some((folder) => name === slashedPath(folder, path)),
    );
  const seal =
    [path, path.slice(0, -extname(path).length || undefined)]
      .flatMap((stem) => SEALS.map((ending) => `${stem}.${ending}`))
      .find(existsSync) ??
    digests.flatMap((digest) => [digest.toString("hex"), digest.toString("base64")]).flatMap(search)[0]?.path ??
    search(basename(path)).find(lists)?.path;
  return seal && `${slashedPath(root, seal)} holds its signature or checksum`;
}

/** It opens as a sentence does, its lines make paragraphs, and no other file names it, as a program does its data. */
function readsAsProse(path: string, search: PhraseSearch): boolean {
  const text = decodeLoosely(readFileSync(path), "utf-8").replaceAll("\0", "");
  const [records, lines] = [RECORD, /^.*\S/gm].map((pattern) => text.match(pattern)?.length ?? 0);
  const isNamed = search(basename(path)).some((other) => other.path !== path && other.text.includes(basename(path)));
  return /^\P{L}*\p{Lu}/u.test(text) && 2 * records < lines && !isNamed;
}

/** The words of a finding with two of their neighbours, in each way. */
function phrasesAround({ before, word, after }: Anchor): string[] {
  const [left, right] = [before, after].map((side) => side.split(" "));
  return [
    [left.at(-2), left.at(-1), word],
    [left.at(-1), word, right[0]],
    [word, right[0], right[1]],
  ].flatMap((words) => (words.every(Boolean) ? words.join(" ") : []));
}
