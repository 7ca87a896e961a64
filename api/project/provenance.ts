// Whether a file is the project's own writing, by its path. The names follow those of GitHub's Linguist.
import { join } from "node:path";
import { type Layer, pathPatterns } from "./layer.ts";
import type { ProjectFiles } from "./project-files.ts";

/** A walk passes over these. A folder's path ends in a slash. */
const FOREIGN: readonly [kind: string, path: RegExp][] = [
  [
    "vendored",
    /(?:^|\/)(?:node_modules|bower_components|site-packages|\.?venv|_?vendor(?:s|ed)?|(?:3rd|third)[-_]?party|Godeps|Carthage|Pods|flow-typed|gnulib|\.yarn|\.mvn)\/|^(?:deps|dependencies)\/|(?:^|\/)(?:(?:jquery|bootstrap|modernizr|mootools|angular|d3|MathJax|font-?awesome|normalize)(?:[-.][\w.-]*)?\.(?:js|css)|(?:ltmain|dotnet-install)\.\w+|cpplint\.py|config\.(?:guess|sub)|configure|gradlew|mvnw|install-sh|depcomp)$/i,
  ],
  [
    "generated",
    /(?:^|\/)(?:dist|_build|_site|_*(?:auto)?generated_*)\/|[._](?:generated|designer|pb|pb2(?:_grpc)?|g|freezed)\.\w+$|\.(?:rst|md)\.txt$/i,
  ],
  [
    "test data",
    /(?:^|\/)_*(?:fixtures?|test[-_]?(?:data|files|resources)|(?:snapshot|golden|baseline|cassette)s?|golden[-_]files|expected(?:[-_]\w+)?|extdata)_*\/|(?:^|[/._-])(?:golden|expected|approved|snap|stdout|stderr)(?:[._-][\w.-]*)?\.(?:txt|md|html|json|ya?ml|xml|rst|tex)$/i,
  ],
  [
    "a licence",
    /(?:^|\/)(?:LICEN[CS]ES\/|(?:(?:un)?licen[cs]e|copying|copyright|notice|patents|eula|[al]?gpl|g?fdl|mpl|cc0|cc-by|third[-_]?party[-_]?(?:notices|licen[cs]es))(?:[-_.v\d][\w.-]*)?(?<!\.(?:[jt]sx?|py|go|rs|rb|[ch]|java|php|sh|vue|ya?ml))$)/i,
  ],
  ["a patch", /^(?:debian\/)?patches\/|\.(?:patch|diff)$/],
];
/** These are as often the project's own as not. They are checked, and no fix in them is sure. */
const DOUBTFUL =
  /(?:^|\/)_*(?:tests?|testsuite|testing|test[-_]\w+|\w+[-_]tests?|specs?(?=\/.*_spec\.|\/.*\.(?!md|rst)\w+$)|t|regress(?:ion)?|corpus|cases|samples?|extern(?:als?)?|contrib|bundled|upstream|imported|build|out|cache|patches|licen[cs]es|rfcs?(?=\/(?:rfc|draft-)))_*\/|(?:^|\/)(?:rfc\d+|draft-[\w-]+)\.txt$/i;
const LOCK_FILE = /(?:[-.]lock|(?:^|\/)npm-shrinkwrap)\.(?:json|ya?ml|toml|hcl)$/;
const CHECKER_SETTINGS =
  /(?:^|\/)[._]?(?:nlmspell|typos|cspell|codespell|spellcheck|pyspelling)\b[^/]*\.(?:jsonc?|ya?ml|toml)$/i;
const ATTRIBUTE = /\s([-!]?)linguist-(vendored|generated)(?:=(\w+))?/g;

/** What a path within a project is, if a walk should pass over it. */
export function foreignKindOf(path: string): string | undefined {
  return FOREIGN.find(([, pattern]) => pattern.test(path))?.[0];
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

/** What a folder's `.gitattributes` tells Linguist, which goes before the names above. */
export function attributeLayers(files: ProjectFiles, folder: string): Layer[] {
  const path = join(folder, ".gitattributes");
  const lines = files.mentions(path, "linguist-") ? files.read(path, (text) => text.match(/^[^#\s].*/gm)) : undefined;
  return (lines ?? []).flatMap((line) => {
    const [, quoted, pattern = quoted] = /^(?:"([^"]*)"|(\S+))/.exec(line) as RegExpExecArray;
    return Array.from(line.matchAll(ATTRIBUTE), ([, sign, kind, value]) => ({
      provenance: { matches: pathPatterns([pattern], folder), kind: sign || value === "false" ? undefined : kind },
    }));
  });
}
