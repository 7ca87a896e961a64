// Whether a file is the project's own writing, by its path. The names follow those of GitHub's Linguist.

/** What `.gitattributes` tells Linguist, which goes before the names below. What is unspecified is unset. */
export interface Attributes {
  readonly vendored?: boolean;
  readonly generated?: boolean;
}

/** A walk passes over these. A folder's path ends in a slash. All but "generated" go by the attribute `vendored`. */
const FOREIGN: readonly [kind: string, path: RegExp][] = [
  [
    "vendored",
    /(?:^|\/)(?:node_modules|bower_components|site-packages|\.?venv|_?[Vv]endor(?:s|ed)?|(?:3rd|[Tt]hird)[-_]?[Pp]arty|Godeps|Carthage|flow-typed|gnulib|\.yarn|\.mvn)\/|^(?:deps|[Dd]ependencies)\/|(?:^|\/)(?:(?:jquery|bootstrap|modernizr|mootools|angular|d3|MathJax)(?:[-.][\w.-]*)?\.(?:js|css)|(?:font-?awesome|normalize)\.css|(?:ltmain|dotnet-install)\.(?:sh|ps1)|cpplint\.py|config\.(?:guess|sub)|configure|gradlew|mvnw|install-sh|depcomp)$/,
  ],
  ["built", /(?:^|\/)(?:dist|_build|_site)\//],
  [
    "generated",
    /(?:^|\/)(?:Pods|_*(?:[Aa]uto)?[Gg]enerated_*)\/|[._](?:[Gg]enerated|pb|pb2(?:_grpc)?|g|freezed)\.(?!md$|rst$)\w+$|\.[Dd]esigner\.(?:cs|vb)$|\.(?:rst|md)\.txt$/,
  ],
  [
    "test data",
    /(?:^|\/)_*(?:fixtures?|test[-_]?(?:data|files|resources)|(?<!\bdocs?\/)(?:(?:snapshot|golden|baseline|cassette)s?|expected(?:[-_]\w+)?)|golden[-_]files|extdata)_*\/|\.(?:golden|expected|approved|snap|stdout|stderr)\.(?:txt|md|html|json|ya?ml|xml|rst|tex)$|(?:^|[/_-])(?:golden|expected|stdout|stderr)(?:[._-](?:out\w*|results?|\d+))?\.(?:txt|json|ya?ml|xml)$/i,
  ],
  ["a licence", /(?:^|\/)(?:LICEN[CS]ES\/|(?:LICEN[CS]E|COPYING)[-_.][\w.-]*\.(?:txt|md|rst)$)/],
  [
    "a licence",
    /(?:^|\/)(?:(?:un)?licen[cs]e|copying|copyright|notice|patents|eula|[al]?gpl|g?fdl|mpl|cc0|cc-by|third[-_]?party[-_]?(?:notices|licen[cs]es))(?:[-_.]?(?:v?\d|mit|bsd|apache|[al]?gpl|mpl|cc|by|sa|nc|nd|lesser|lib|only|or-later))*(?:\.(?:txt|md|markdown|rst|adoc|html?))?$/i,
  ],
  ["a patch", /^(?:debian\/)?patches\/|\.(?:patch|diff)$/],
];
/** These are as often the project's own as not. They are checked, and no fix in them is sure. */
const DOUBTFUL =
  /(?:^|\/)_*(?:tests?|testsuite|testing|test[-_]\w+|\w+[-_]tests?|specs?(?=\/.*_spec\.|\/.*\.(?!md|rst)\w+$)|t|regress(?:ion)?|corpus|cases|samples?|extern(?:als?)?|contrib|bundled|upstream|imported|build|out|cache|patches|licen[cs]es|snapshots?|goldens?|expected|rfcs?(?=\/(?:rfc|draft-)))_*\/|(?:^|\/)(?:rfc\d+|(?:draft|licen[cs]e|expected)[-_.][\w.-]+)\.txt$|(?:^|[/_-])(?:golden|expected)(?:[-_]output)?\.\w+$/i;
const LOCK_FILE = /(?:[-.]lock|(?:^|\/)npm-shrinkwrap)\.(?:json|ya?ml|toml|hcl)$/;
const CHECKER_SETTINGS =
  /(?:^|\/)[._]?(?:nlmspell|typos|cspell|codespell|spellcheck|pyspelling)\b[^/]*\.(?:jsonc?|ya?ml|toml)$/i;

/** What a path within a project is, if a walk should pass over it. */
export function borrowedKindOf(path: string, { vendored, generated }: Attributes = {}): string | undefined {
  if (vendored || generated) return vendored ? "vendored" : "generated";
  return FOREIGN.find(
    ([kind, pattern]) => (kind === "generated" ? generated : vendored) !== false && pattern.test(path),
  )?.[0];
}

export function isDoubtful(path: string): boolean {
  return DOUBTFUL.test(path);
}

/** What a file is, if it holds no prose at all, and is not read even when it is named. */
export function toolDataKindOf(path: string): string | undefined {
  if (/[.-]min\.(?:js|css)$/.test(path)) return "minified";
  if (path.startsWith("._")) return "macOS's data about another file";
  return LOCK_FILE.test(path) ? "a lock file" : CHECKER_SETTINGS.test(path) ? "a checker's settings" : undefined;
}
