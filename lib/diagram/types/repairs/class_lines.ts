// The kinds of line in a class diagram.
import { type BlockKind, splitAtBraces } from "./blocks.ts";

/** Matches an arrow between classes, sound or not. */
export const ARROW =
  /(?:< ?\||<>|<|\*|(?<= )o|\(\))?(?:[-=.]{2,}|[-=.](?=\|?>)|(?<=[<|])[-.])(?:\| ?>|<>| ?>>?|\*|o(?= )|\(\))?|→/;

/** Matches a relation whose labels are masked. The groups are what stands on each side. */
export const RELATION = new RegExp(
  `^((?:[^:]|::){1,300}?)(?:${ARROW.source})((?:[^:]|::){1,300}?)(?::(?!:).*)?$`,
  "d",
);

/** The blocks of a class diagram. */
export const CLASS_BLOCKS: BlockKind[] = [
  { opener: /^namespace .*\{$/, closer: "}" },
  {
    opener: /^[^"]*(?:"[^"]*"[^"]*)*\{$/,
    closer: "}",
    foreign: /^\w[^(:]*\{$|^\w+ (?:"[^"]*" )?[<|*o]*(?:--|\.\.)[|>*o]* ["\w]/,
  },
];

/** Sorts the lines into those inside a class's braces and the rest. */
export const byPlace = splitAtBraces({
  opens: (line) => line.endsWith("{") && !/^(?:namespace|package) /.test(line),
  closes: (line) => line.split("}").length > line.split("{").length,
});
