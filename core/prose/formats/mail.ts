// A mail's subject, on the first line, and its body, without what others have written.
import { blanked } from "../lines.ts";
import { proseReader, type Reader, readProseInSteps } from "../prose.ts";
import { readPlainText } from "./plain-text.ts";

const NOT_OWN = [
  // The subject of a reply or a forward.
  /(?<![\s\S])(?:\[[^\]\n]*\] *)*(?:re|fwd?|aw|wg|sv) ?:.*/gi,
  // The line that introduces a quotation, which may be wrapped, and the quotation.
  /^(?:On .*\d.*(?:\r?\n.*)?\bwrote: *$|.*(?:\bwr[oi]tes?|@.*):(?=\s*\n>))/gm,
  /^[ \t]*>.*/gm,
  // A signature, or an earlier mail that is appended without marks, runs to the end.
  /^(?:-- $|-{2,} ?(?:Original|Forwarded) message|Begin forwarded message:|\*?(?:From|Von|De) ?:\*? .*\s(?:.*\s+)?\*?(?:Sent|Date|Gesendet|Envoyé) ?:)[\s\S]*/gim,
];

export const readMail: Reader = proseReader(function* (prose, source, options) {
  const own = NOT_OWN.reduce((text, pattern) => text.replace(pattern, blanked), source);
  prose.embed(yield* readProseInSteps(readPlainText, own, options), 0);
  let number = 0;
  for (const paragraph of prose.paragraphs)
    paragraph.place = paragraph.start < source.indexOf("\n") ? { part: "subject" } : { paragraph: ++number };
});
