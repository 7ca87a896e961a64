/** A node of a trie over a sorted word list. Its children are built on first use, so a large lexicon opens at once. */
export class PrefixTree {
  readonly prefix: string;
  readonly #words: readonly string[];
  readonly #from: number;
  readonly #to: number;
  #branches?: Map<string, PrefixTree>;

  constructor(sortedWords: readonly string[], prefix = "", from = 0, to: number = sortedWords.length) {
    this.prefix = prefix;
    this.#words = sortedWords;
    this.#from = from;
    this.#to = to;
  }

  get isWord(): boolean {
    return this.#words[this.#from] === this.prefix;
  }

  /** The children, by their next UTF-16 unit. */
  get branches(): ReadonlyMap<string, PrefixTree> {
    if (this.#branches) return this.#branches;
    const depth = this.prefix.length;
    this.#branches = new Map();
    for (let from = this.#from + Number(this.isWord), to = from; from < this.#to; from = to) {
      const unit = this.#words[from][depth];
      while (to < this.#to && this.#words[to][depth] === unit) to++;
      this.#branches.set(unit, new PrefixTree(this.#words, this.prefix + unit, from, to));
    }
    return this.#branches;
  }

  after(piece: string): PrefixTree | undefined {
    let tree: PrefixTree | undefined = this;
    for (let index = 0; tree && index < piece.length; index++) tree = tree.branches.get(piece[index]);
    return tree;
  }
}
