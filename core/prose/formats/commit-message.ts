import { addCommentProse } from "../code/comment-prose.ts";
import { blanked, isBlank, linesIn, nextLine, restOf } from "../lines.ts";
import { proseReader, type Reader } from "../prose.ts";
import { masked } from "../spans.ts";

const END_OF_MESSAGE = /^(?:(\S+) -{10,} >8 -{10,}|diff --git )/m;
/** A type with its scope, a subsystem, or what `git commit --fixup` writes. */
const SUBJECT_PREFIX = /^(?:(?:fixup|squash|amend)! |\[[^\]]*\] ?|[\w./-]+(?:\([^)]*\))?!?: )*/;
/** Subjects that Git writes, from the names of branches or from an old subject. */
const GENERATED_SUBJECT = /^(?:Merge (?:branch|pull request|remote-tracking branch|tag) |Revert ")/;
const TRAILER =
  /^(?:[A-Za-z]+(?:-[A-Za-z]+)+|Fixes|Closes|Resolves|Refs?|Link|Cc|Bug|See|Issue): |^\(cherry picked from/i;

export const readCommitMessage: Reader = proseReader(function* (prose, source) {
  prose.isInformal = true;
  const cut = END_OF_MESSAGE.exec(source);
  // The line with the scissors shows which character begins a comment, if the user has chosen another.
  const marker = cut?.[1] ?? "#";
  const all = linesIn(source, { start: 0, end: cut?.index ?? source.length });
  for (const line of all) if (line.text.startsWith(marker)) prose.comments.push(line);
  prose.visible = masked(source, prose.comments, blanked);

  const lines = all.filter(({ text }) => !text.startsWith(marker));
  const first = nextLine(lines, 0, (line) => !isBlank(line));
  const subject = lines[first];
  if (subject && !GENERATED_SUBJECT.test(subject.text))
    addCommentProse(prose, [restOf(subject, SUBJECT_PREFIX.exec(subject.text)?.[0].length ?? 0)]);
  // Git finds the commit to amend by this subject.
  if (subject && /^(?:fixup|squash|amend)! /.test(subject.text)) prose.protect(subject.start, subject.end);
  yield;
  const body = lines.slice(first + 1).map((line) => (TRAILER.test(line.text) ? restOf(line, line.text.length) : line));
  addCommentProse(prose, body);
});
