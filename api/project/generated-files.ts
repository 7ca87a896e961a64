// Code and data that no one writes by hand, or that is wrong on purpose.

const LOCK_FILE = /(?:[-.]lock|^npm-shrinkwrap)\.\w+$/;
const CHECKER_SETTINGS = /^[._]?(?:nlmspell|typos|cspell|codespell|spellcheck|pyspelling)\b/i;
const TEST_DATA_FOLDER = /^_*(?:fixtures?|test[-_]?data|snapshots|cassettes)_*$/i;
const MINIFIED_NAME = /[.-]min\.\w+$/;
/** The comments at the top of a file. A marker further down is more likely in the program that writes it. */
const HEADER = /^(?:\s|<\?php|\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->|"""[\s\S]*?"""|(?:\/\/|#|--|;|%).*)*/;
const GENERATED =
  /@generated\b|<auto-?generated|generated\b[\s\S]{0,120}\b(?:do not|don't) (?:edit|modify)|do not (?:edit|modify)\b[\s\S]{0,120}generated\b|\bthis (?:file|code) (?:is|was|has been) (?:auto(?:matically)?[- ]?)?generated|^\W*auto(?:matically)?[- ]?generated (?:by|from|file)\b/im;
/** Minified text has lines of at least this length on average, and at most this share of spaces. */
const MINIFIED = { lineLength: 500, spaces: 0.08 };

/** In bytes. A larger data file is a data set or a dump, which would take long to read for nothing. */
export const LARGEST_DATA_FILE = 1_000_000;

/** Whether a data file is a lock file, a checker's settings or test data, by its path within the project. */
export function isToolData(path: string): boolean {
  const [name, ...folders] = path.split(/[\\/]/).reverse();
  return LOCK_FILE.test(name) || CHECKER_SETTINGS.test(name) || folders.some((folder) => TEST_DATA_FOLDER.test(folder));
}

/** Says so if a file is minified or generated, by its name and its first few thousand characters. */
export function reasonToSkip(name: string, opening: string): string | undefined {
  const header = HEADER.exec(opening)?.[0] ?? "";
  if (GENERATED.test(header)) return "is generated";
  const body = opening.slice(header.length).trimEnd();
  const isDense =
    body.length > MINIFIED.lineLength * body.split(/[\r\n]+/).length &&
    body.split(" ").length < MINIFIED.spaces * body.length;
  return isDense || MINIFIED_NAME.test(name) ? "is minified" : undefined;
}
