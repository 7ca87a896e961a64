// What is flagged only because of a setting, a limit or a convention. No model is asked.
import { useKey } from "../document/analysis.ts";
import type { ProseDocument } from "../document/document.ts";
import type { Flag } from "../finding.ts";
import { capitalize, casingOf, inCasing } from "../lexicon/casing.ts";
import { strictSpelling } from "../lexicon/dialect.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { type Preferences, replacementsOf } from "../preferences.ts";
import type { PlacedWindow, Window } from "../prose/windows.ts";
import { findWords, isWrittenAsName, overlongWords, type Word } from "../prose/words.ts";

/** A word that fills several windows is flagged in the first. */
export function lengthFlags(window: PlacedWindow, lexicon: Lexicon): Flag[] {
  return overlongWords(window)
    .filter(({ start, end }) => lexicon.statusOf(window.text.slice(start, end)) !== "known")
    .filter(({ start }) => !/\p{L}/u.test(window.paragraph.text.charAt(window.offset + start - 1)))
    .map((span) => ({ ...span, kind: "non-word", rule: "length", confidence: 1, suggestions: [] }));
}

/** None is sure: a banned word may be quoted, and a word of the other dialect may be part of a name. */
export function styleFlags(window: Window, { preferences, isName }: ProseDocument, lexicon: Lexicon): Flag[] {
  const capitals = capitalFlags(window, lexicon).filter(
    ({ start, end }) => !isName(useKey(window.text.slice(start, end))),
  );
  return [...settingFlags(window, preferences, lexicon), ...capitals];
}

/** A text with no capital at all is written so on purpose, and a word that is quoted or tied may be a value. */
function capitalFlags(window: Window, lexicon: Lexicon): Flag[] {
  const { text } = window;
  const starts = new Set(lexicon.properNounsIn(text));
  if (starts.size === 0 || !/\p{Lu}/u.test(text)) return [];
  return findWords(window)
    .filter(
      ({ start, end, tied }) => starts.has(start) && !tied && !/^["'].*["']$/.test(text.slice(start - 1, end + 1)),
    )
    .map(({ start, end, text: word }) => ({
      start,
      end,
      kind: "non-word",
      rule: "capital",
      confidence: 1,
      suggestions: [capitalize(word)],
    }));
}

function settingFlags(window: Window, { banned, dialect }: Preferences, lexicon: Lexicon): Flag[] {
  if (banned.size === 0 && !dialect) return [];
  const words = findWords(window, lexicon);
  const longest = [...banned.keys()].reduce((most, { length }) => Math.max(most, length), 0);

  function bannedFrom(first: number): Flag[] {
    const { start } = words[first];
    const flags: Flag[] = [];
    for (let last = first; last < words.length && words[last].end - start <= longest + "'s".length; last++) {
      const whole = window.text.slice(start, words[last].end);
      const typed = replacementsOf(whole, banned) ? whole : whole.replace(/'s$/, "");
      const suggestions = replacementsOf(typed, banned)?.map((text) => inCasing(casingOf(typed), text));
      if (suggestions)
        flags.unshift({
          start,
          end: start + typed.length,
          kind: "real-word",
          rule: "banned",
          confidence: 1,
          suggestions,
        });
    }
    return flags;
  }

  function otherDialect({ start, end, text, opensSentence }: Word): Flag[] {
    const word = text.toLowerCase();
    const isName = isWrittenAsName({ text, opensSentence }) && /\p{Ll} \p{Ll}/u.test(window.text);
    const twin = dialect && !isName ? strictSpelling(lexicon, word, dialect) : undefined;
    return twin
      ? [
          {
            start,
            end,
            kind: "non-word",
            rule: "dialect",
            confidence: 1,
            suggestions: [inCasing(casingOf(text), twin.word)],
          },
        ]
      : [];
  }

  return [...words.flatMap((_, index) => bannedFrom(index)), ...words.flatMap(otherDialect)];
}
