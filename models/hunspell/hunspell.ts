// Hunspell as WebAssembly. The package's own wrapper speaks only UTF-8, so this calls the C functions, which take the
// files as they are and words in the dictionary's encoding.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import iconv from "iconv-lite";
import type { Hunspell } from "../../core/lexicon/hunspell/hunspell-lexicon.ts";
import { builtPath } from "../storage/paths.ts";

interface HunspellModule {
  readonly FS: { writeFile(name: string, bytes: Uint8Array): void; unlink(name: string): void };
  readonly HEAPU8: Uint8Array;
  readonly HEAPU32: Uint32Array;
  _malloc(bytes: number): number;
  _Hunspell_create(affixes: number, words: number): number;
  _Hunspell_get_dic_encoding(handle: number): number;
  _Hunspell_spell(handle: number, word: number): number;
  _Hunspell_free_list(handle: number, list: number, count: number): void;
  _Hunspell_suggest(handle: number, list: number, word: number): number;
}

/** Opens the pair of files at a path that lacks its ending. */
export type HunspellOpener = (path: string) => Hunspell;

const BUFFER_BYTES = 1024;
const SAMPLED_WORDS = 10_000;
/** For a dictionary that names no letters to try. */
const LETTERS_TRIED = 40;

export async function loadHunspell(): Promise<HunspellOpener> {
  const { default: start } = await import(pathToFileURL(builtPath("hunspell/hunspell.mjs")).href);
  // Hunspell prints warnings about many dictionaries that work well.
  const wasm: HunspellModule = await start({ print() {}, printErr() {} });
  const [buffer, second] = [wasm._malloc(BUFFER_BYTES), wasm._malloc(BUFFER_BYTES)];
  const put = (bytes: Uint8Array, at: number = buffer): number => {
    const kept = bytes.subarray(0, BUFFER_BYTES - 1);
    wasm.HEAPU8.set(kept, at);
    wasm.HEAPU8[at + kept.length] = 0;
    return at;
  };
  const bytesAt = (at: number): Buffer => Buffer.from(wasm.HEAPU8.slice(at, wasm.HEAPU8.indexOf(0, at)));

  return (path) => {
    const files = { aff: readFileSync(`${path}.aff`), dic: readFileSync(`${path}.dic`) };
    // Hunspell takes any file, and then knows no word.
    if (!/^\ufeff?\s*[1-9]/.test(files.dic.toString("utf8", 0, 20)))
      throw new Error(`${path}.dic is no Hunspell dictionary, since it does not begin with its number of words`);
    for (const [name, bytes] of Object.entries(files)) wasm.FS.writeFile(name, bytes);
    const handle = wasm._Hunspell_create(put(Buffer.from("aff")), put(Buffer.from("dic"), second));
    for (const name of Object.keys(files)) wasm.FS.unlink(name);
    const declared = bytesAt(wasm._Hunspell_get_dic_encoding(handle)).toString();
    const encoding = declared.replace(/^microsoft-|-2533$/i, "");
    if (!iconv.encodingExists(encoding))
      throw new Error(`${path}.aff is in the encoding ${declared}, which is unknown`);

    function suggest(word: string): string[] {
      const count = wasm._Hunspell_suggest(handle, second, put(iconv.encode(word, encoding)));
      const first = wasm.HEAPU32[second / 4] / 4;
      const texts = Array.from(wasm.HEAPU32.slice(first, first + count), (at) => iconv.decode(bytesAt(at), encoding));
      wasm._Hunspell_free_list(handle, second, count);
      // A paragraph's text has straight apostrophes.
      return texts.map((text) => text.replaceAll("’", "'"));
    }
    return {
      accepts: (word) => wasm._Hunspell_spell(handle, put(iconv.encode(word, encoding))) !== 0,
      suggest,
      ...hintsIn(iconv.decode(files.aff, encoding), iconv.decode(files.dic, encoding)),
    };
  };
}

/** What our own search takes from the two files. */
function hintsIn(affixes: string, words: string): Omit<Hunspell, "accepts" | "suggest"> {
  const all = words.match(/^\p{L}[\p{L}\p{M}]*/gmu) ?? [];
  const step = Math.ceil(all.length / SAMPLED_WORDS);
  const sample = all.filter((_, index) => index % step === 0);
  const tried = /^TRY[ \t]+(\S+)/m.exec(affixes)?.[1];
  const letters = [...new Set((tried ?? sample.join("")).toLowerCase().match(/[\p{L}\p{M}]/gu))];
  return {
    wordCharacters: /^WORDCHARS[ \t]+(\S+)/m.exec(affixes)?.[1] ?? "",
    alphabet: tried ? letters : letters.slice(0, LETTERS_TRIED),
    // An underscore stands for a space, and splits are found by other means.
    replacements: Array.from(affixes.matchAll(/^REP[ \t]+([^\s_]+)[ \t]+([^\s_]+)(?!\S)/gm), ([, typed, meant]) => [
      typed,
      meant.replaceAll("’", "'"),
    ]),
    sample,
  };
}
