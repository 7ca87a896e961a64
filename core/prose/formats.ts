import { SCANNED_LANGUAGES } from "./code/languages.ts";
import { vocabularyOf } from "./formats/xml-vocabularies.ts";
import { type Reader, readProseInSteps, stepwiseReader } from "./prose.ts";

/** Gives a WebAssembly file of tree-sitter: a grammar, or the `runtime`. */
export type LoadGrammar = (name: string) => Uint8Array;

export interface Format {
  /** The ids that editors give it, whose case and punctuation do not count. The first is its name. */
  readonly languageIds: readonly string[];
  readonly fileName: RegExp;
  /** For source code. */
  readonly grammar?: string;
  /** Set for what is mostly not text, and may have been written by a program. */
  readonly holds?: "code" | "data";
  /** In bytes, if its files hold much that is never read. */
  readonly largest?: number;
  /** Finds the name of its encoding in a file's first bytes. */
  readonly declaredEncoding?: RegExp;
  /** Whether its text must be unpacked, from a ZIP file of XML parts or from a mail. Those are never written. */
  readonly isArchive?: boolean;
  /** Whether a copy can hold fixes as tracked changes. */
  readonly isTrackable?: boolean;
  /** Whether a walk reads a file that opens so. Unset, it reads any. */
  readonly opensAsKnown?: (opening: string) => boolean;
  /** A format's code runs only once a document needs it. */
  open(load: LoadGrammar): Promise<Reader>;
}

export const PLAIN_TEXT: Format = format(
  "plaintext text txt",
  /\.(txt|text)$|^(README|NEWS|CHANGES|CHANGELOG|INSTALL|TODO)$/i,
  async () => (await import("./formats/plain-text.ts")).readPlainText,
);

/** What an editor calls plain text, though the file's ending says that it is something else. No fix in it is sure. */
const UNKNOWN_TEXT: Format = {
  ...PLAIN_TEXT,
  open: async () => (await import("./formats/plain-text.ts")).readUnknownText,
};

const openXml = async (): Promise<Reader> => (await import("./formats/xml.ts")).readXml;

export const FORMATS: readonly Format[] = [
  format(
    "markdown gfm md quarto rmd",
    /\.(md|markdown|mdown|mkd|qmd|rmd)$/i,
    async () => (await import("./formats/markdown.ts")).readMarkdown,
  ),
  format("mdx markdownmdx", /\.mdx$/i, async () => (await import("./formats/markdown.ts")).readMdx),
  format("latex tex plaintex", /\.(tex|ltx|latex)$/i, async () => (await import("./formats/latex.ts")).readLatex),
  format("typst typ", /\.typ$/i, async () => (await import("./formats/typst.ts")).readTypst),
  format(
    "restructuredtext rst",
    /\.(rst|rest)(\.txt)?$/i,
    async () => (await import("./formats/restructuredtext.ts")).readRestructuredText,
  ),
  format("asciidoc adoc", /\.(adoc|asciidoc)$/i, async () => (await import("./formats/asciidoc.ts")).readAsciiDoc),
  format("html xhtml mhtml htmldjango", /\.(html?|xhtml)$/i, async () => (await import("./formats/html.ts")).readHtml),
  format(
    "git-commit gitcommit scminput",
    /^(COMMIT_EDITMSG|MERGE_MSG|SQUASH_MSG|TAG_EDITMSG)$/,
    async () => (await import("./formats/commit-message.ts")).readCommitMessage,
  ),
  format("org", /\.org$/i, async () => (await import("./formats/org.ts")).readOrg),
  {
    ...format("po gettext pot", /\.pot?$/i, async () => (await import("./formats/gettext.ts")).readGettext),
    declaredEncoding: /^"Content-Type:.*charset=(?!CHARSET|ASCII)([\w-]+)/m,
  },
  format("bibtex bib", /\.bib$/i, async () => (await import("./formats/bibtex.ts")).readBibtex),
  format(
    "srt subrip vtt webvtt subtitles",
    /\.(srt|vtt)$/i,
    async () => (await import("./formats/subtitles.ts")).readSubtitles,
  ),
  {
    ...format("jupyter ipynb", /\.ipynb$/i, async (load) =>
      (await import("./formats/notebook.ts")).openNotebookReader(load),
    ),
    largest: 500_000_000,
  },
  {
    ...format("xml docbk dita xliff", /\.(xml|dbk|docbook|dita(map)?|nxml|resx|resw|xlf|xliff|fodt)$/i, openXml),
    declaredEncoding: /^<\?xml[^>]*encoding=["'](?!utf-?16)([\w-]+)/i,
    opensAsKnown: (opening) => vocabularyOf(opening) !== undefined,
  },
  // Word marks an open document with a file of the same ending.
  ...["docx docm dotx dotm", "odt ott", "epub", "pptx pptm potx ppsx"].map((ids) => ({
    ...format(ids, new RegExp(`^(?!~\\$)[^/]*\\.(${ids.replaceAll(" ", "|")})$`, "i"), openXml),
    isArchive: true,
    isTrackable: /^(?:docx|odt) /.test(ids),
  })),
  { ...format("email eml", /\.eml$/i, async () => (await import("./formats/mail.ts")).readMail), isArchive: true },
  data("json jsonc", /\.(jsonc?|arb)$/i, async () => (await import("./formats/data.ts")).readJson),
  data(
    "yaml yml dockercompose github-actions-workflow",
    /\.(ya?ml|cff)$/i,
    async () => (await import("./formats/data.ts")).readYaml,
  ),
  data("toml", /\.toml$/i, async () => (await import("./formats/data.ts")).readToml),
  component("vue"),
  component("svelte"),
  component("astro"),
  code("javascript", "javascript javascriptreact js jsx js2", /\.(jsx?|[cm]js)$/i),
  orQtCatalogue(code("typescript", "typescript ts", /\.[cm]?ts$/i)),
  code("tsx", "typescriptreact tsx", /\.tsx$/i),
  code("python", "python py", /\.py[iw]?$/i),
  code("rust", "rust rustic rs", /\.rs$/i),
  code("go", "go", /\.go$/i),
  code("cpp", "c", /\.[ch]$/i),
  code("cpp", "cpp c++ cuda-cpp cuda", /\.(cpp|cc|cxx|hpp|hh|hxx|cu)$/i),
  code("c-sharp", "csharp c# cs", /\.cs$/i),
  code("java", "java", /\.java$/i),
  code("ruby", "ruby rb", /\.(rb|rake|gemspec)$|^(Rakefile|Gemfile)$/i),
  code("bash", "shellscript sh bash zsh shell", /\.(sh|bash|zsh)$/i),
  code("php", "php", /\.php$/i),
  code("css", "css", /\.css$/i),
  ...SCANNED_LANGUAGES.map(
    (language): Format => ({
      ...format(language.ids, language.fileName, async () =>
        (await import("./code/scanner.ts")).scanningReader(language),
      ),
      holds: "code",
    }),
  ),
  PLAIN_TEXT,
];
export const FORMAT_NAMES = FORMATS.map(({ languageIds }) => languageIds[0]);

export const LOOKS_LIKE_TEXT = /^(robots|requirements.*|constraints|\.nlmspell-words)\.txt$/;

export function formatOfLanguage(languageId: string): Format | undefined {
  // Emacs has a second mode for many languages, which ends in "-ts".
  const id = bare(languageId.replace(/-ts$/, ""));
  return FORMATS.find(({ languageIds }) => languageIds.some((one) => bare(one) === id));
}

export function formatOfFile(path: string): Format | undefined {
  const name = path.replace(/^.*[\\/]/, "");
  return LOOKS_LIKE_TEXT.test(name) ? undefined : FORMATS.find(({ fileName }) => fileName.test(name));
}

/** An editor that does not know a format calls it plain text, so then the name says more. */
export function formatOfDocument(languageId: string, path: string): Format | undefined {
  const format = formatOfLanguage(languageId);
  if (format?.isArchive) return undefined;
  // To most editors a notebook is only JSON.
  if (format && format !== PLAIN_TEXT && !(format.holds === "data" && /\.ipynb$/i.test(path))) return format;
  // A file with no ending, such as Procfile, is unknown too. A buffer that was never saved has no folder, or no name.
  const isFile = /[\\/][^\\/]+$|\.\w+$/.test(path);
  const named = formatOfFile(path);
  return named?.isArchive ? undefined : (named ?? (format && isFile ? UNKNOWN_TEXT : format));
}

/** The format of a script, by its first line. */
export function formatOfScript(text: string): Format | undefined {
  const program = /^#!\S*\/(?:env +(?:-\S+ +)*)?([a-z]+)[\d.]*(?:\s|$)/.exec(text)?.[1];
  return program ? formatOfLanguage(program === "node" ? "javascript" : program) : undefined;
}

function format(ids: string, fileName: RegExp, open: Format["open"]): Format {
  return { languageIds: ids.split(" "), fileName, open };
}

function code(grammar: string, ids: string, fileName: RegExp): Format {
  return {
    ...format(ids, fileName, async (load) => (await import("./code/source-code.ts")).openCodeReader(grammar, load)),
    grammar,
    holds: "code",
  };
}

/** Qt's catalogues have TypeScript's ending. */
function orQtCatalogue(typescript: Format): Format {
  const open: Format["open"] = async (load) => {
    const [readCode, readXml] = await Promise.all([typescript.open(load), openXml()]);
    const read = stepwiseReader((source, options) =>
      readProseInSteps(/^\s*<(?:\?xml|!DOCTYPE|TS[\s>])/.test(source) ? readXml : readCode, source, options),
    );
    return Object.assign(read, { renamingFaults: readCode.renamingFaults });
  };
  return { ...typescript, open };
}

function data(ids: string, fileName: RegExp, open: Format["open"]): Format {
  return { ...format(ids, fileName, open), holds: "data" };
}

function component(name: string): Format {
  const open: Format["open"] = async (load) => (await import("./formats/component.ts")).openComponentReader(load);
  return { ...format(name, new RegExp(`\\.${name}$`, "i"), open), holds: "code" };
}

function bare(id: string): string {
  return id.toLowerCase().replace(/[^a-z0-9+#]/g, "");
}
