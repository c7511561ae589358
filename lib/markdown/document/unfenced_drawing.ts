// Finds trees, boxes and columns that their writer has not fenced. They line up only as code.
import { dedent } from "../blocks.ts";
import { isNearlyTableHead } from "../lenient.ts";
import { codeOf, contentOf, type Line } from "../line.ts";
import { type Group, type GroupSource, lastClosed, mendedGroup } from "./group.ts";
import { joinLines } from "./lines.ts";

const STROKE = /[│┃║┌┐└┘├┤┬┴┼╔╗╚╝╭╮╰╯]|\+[-=]{3,}\+|^\s*(?:[|+]-- ?|`-- )\S|^\s*\|.* {2}.*\|\s*$/;
const RULE = /^[-─━=]+$/;
// How many lines in a row a drawing may have with no stroke and no column.
const MAX_UNDRAWN = 4;
const COLUMN_GAP = /(?<=[^\s.,:;!?]) {2,}(?=\S)/g;
// A quick test of the second line, which must be drawn or ruled.
const MAY_GO_ON = /[─-╰]|--| (?<=[^\s.,:;!?] ) +\S/;
const ITEM = /^ *(?:[-*] |\d+\. )/;
// Markdown, math and sentences are meant to be read as such.
const NOT_DRAWN =
  /\*\*|`.+`|\]\(|\\[([a-z]|<\/?[a-z]|^\s*(?:```|#+ |[-*•] |\d+[.)] )|^[^│|]*[:：]\s*$|^.{200}/;

/** Reads the drawing that starts in this line: its lines have strokes, or share a column with the first. */
export function unfencedDrawing(first: Line, { lines }: GroupSource): Group | undefined {
  if (first.role !== "text" || !mayGoOn(first)) return undefined;
  const margin = first.content - first.inner;
  const textOf = (line: Line): string =>
    (line === first ? contentOf(line) : dedent(codeOf(line), margin)).trimEnd();
  if (
    NOT_DRAWN.test(textOf(first)) || /\p{L}[.!?]$/u.test(textOf(first)) || RULE.test(textOf(first))
  ) {
    return undefined;
  }
  const own = [first];
  const shared = new Set(columnsOf(textOf(first)));
  let [strokes, aligned, length] = [Number(STROKE.test(textOf(first))), 0, 1];
  for (const line of lines.verbatim(first)) {
    const text = textOf(line);
    if (isNearlyTableHead(textOf(own.at(-1)!), text)) return undefined;
    // A line above a rule is a title, unless it has columns.
    const isTitled = own.length === 1 && RULE.test(text) && shared.size === 0;
    const isFaint = own.length > (strokes > 1 || aligned > 1 ? length : 0) + MAX_UNDRAWN;
    if (text === "" || NOT_DRAWN.test(text) || isTitled || isFaint) break;
    own.push(line);
    const [hasStroke, isAligned] = [
      STROKE.test(text),
      columnsOf(text).some((at) => shared.has(at)),
    ];
    strokes += Number(hasStroke);
    aligned += Number(isAligned);
    if (hasStroke || isAligned || /^\s/.test(text)) length = own.length;
  }
  if (strokes < 2 && aligned < 2) return undefined;
  const drawn = own.slice(0, length);
  return mendedGroup({
    kind: "code",
    lines: lastClosed(drawn),
    text: joinLines(drawn, textOf),
    language: "",
  }, { action: "fence-code", detail: "Set a drawing that had no fence as code." });
}

function mayGoOn({ source, next }: Line): boolean {
  const [second = ""] = source.slice(next, next + 200).split("\n", 1);
  return MAY_GO_ON.test(second) && !ITEM.test(second);
}

/** Where text starts again after a gap of several spaces. */
function columnsOf(text: string): number[] {
  return [...text.matchAll(COLUMN_GAP)].map(({ 0: gap, index }) => index + gap.length);
}
