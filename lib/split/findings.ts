import { figure } from "../text/wording.ts";
import type { Defect, Warning } from "../result/verdict.ts";
import type { Unit } from "../text/units.ts";

/** The largest part, and what that counts. */
export interface Limit {
  limit: number;
  unit: Unit;
}

const WARNINGS = {
  "fence-closed": "The text ended inside a fence, so a closing fence was added.",
  "fences-rewritten":
    "Fences were rewritten for chat: three backticks, closed, and at most a language word.",
  "backticks-broken":
    "Three backticks would end or start code in chat, so U+200B was put among them.",
  "line-cut": "A line of code or a table row is longer than a part, and was cut.",
  "grapheme-cut": "One character with its marks is longer than a part, and was cut.",
  "context-dropped":
    "A table header, info string, list or <details> was too long to repeat after a cut.",
  "reference-separated":
    "A footnote or reference link is not in the same part as its definition, so it " +
    "does not work there. Definitions that their part does not use are shown as text.",
};

/** Something that the splitter had to do to the text. */
export type SplitWarningCode = keyof typeof WARNINGS;

/** One warning for each kind of thing done, however often. */
export function warningsFor(codes: ReadonlySet<SplitWarningCode>): Warning[] {
  return (Object.keys(WARNINGS) as SplitWarningCode[]).filter((code) => codes.has(code))
    .map((code) => ({ code, message: WARNINGS[code] }));
}

/** Nothing fits, at this offset if it is known. */
export function limitTooSmall(limit: Limit, offset?: number): Defect {
  const character = offset === undefined
    ? "a character"
    : `the character at offset ${figure(offset)}`;
  const message = `A part of ${named(limit)} has no room for ${character} ` +
    "with its fence and header.";
  return { code: "limit-too-small", message, path: "limit", remedies: [{ option: "limit" }] };
}

/** The text needs more than `maxParts`. */
export function tooManyParts(limit: Limit, maxParts: number): Defect {
  const most = figure(maxParts);
  const message = `The text needs more parts of ${named(limit)} than the ${most} allowed.`;
  const remedies = [{ option: "limit" }, { option: "maxParts" }];
  return { code: "too-many-parts", message, path: "maxParts", remedies };
}

/** The text has more lines than a chat dialect takes. */
export function tooManyLines(maxLines: number): Defect {
  const message = `Markdown for a chat destination may have at most ${figure(maxLines)} lines.`;
  const remedies = [{ option: "language", value: "text" }];
  return { code: "too-many-lines", message, path: "text", remedies };
}

/** What is repeated after each cut has outgrown the text. */
export function tooMuchRepeated(limit: Limit): Defect {
  const message =
    `Parts of ${named(limit)} would be mostly repeated fences and headers, millions of ` +
    "characters of them.";
  return { code: "too-much-repeated", message, path: "limit", remedies: [{ option: "limit" }] };
}

function named({ limit, unit }: Limit): string {
  return `${figure(limit)} ${unit.name}`;
}
