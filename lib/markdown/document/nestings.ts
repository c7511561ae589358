import { isQuote, type Line, QUOTE_TO_END } from "../line.ts";
import type { Nesting } from "./block.ts";
import type { Syntax } from "./syntax.ts";

// Deeper text has no room on a phone, and Telegram refuses more than 16 levels.
const MAX_DEPTH = 7;

/**
 * Returns the quotes and list items that a line is in, given those of the line before. With `typed`,
 * an item keeps the width that it was typed with.
 */
export function nestingAt(
  { containers, kept, overIndented }: Line,
  { before, syntax }: { before: readonly Nesting[]; syntax: Syntax },
): Nesting[] {
  let lists = 0;
  return containers.map((container, index): Nesting => {
    const isItem = !isQuote(container) && container !== QUOTE_TO_END;
    const depth = isItem ? lists++ : lists;
    if (index < kept) return before[index]!;
    if (!isItem) {
      return { marker: ">", opens: true, width: 2, depth, count: undefined, mended: false };
    }
    const { marker, count } = numbered(
      container.marker,
      index === kept ? before[index] : undefined,
    );
    const mended = syntax.mends && (overIndented || count?.jumps || count?.restarts);
    const width = Math.max(marker.length + 1, syntax.typed && !mended ? container.width : 0);
    return { marker, opens: true, width, depth, count, mended };
  });
}

/** Returns the levels that are shown: the outer ones, and the innermost. */
export function shallow(nesting: readonly Nesting[]): readonly Nesting[] {
  return nesting.length > MAX_DEPTH
    ? nesting.toSpliced(MAX_DEPTH - 1, Infinity, nesting.at(-1)!)
    : nesting;
}

/**
 * A number is shown as it is typed, so 10, 9, 8 stays a countdown. Only the habit of numbering every
 * item alike is counted on: `1. 1. 1.` is 1, 2, 3, and `7. 1. 1.` is 7, 8, 9.
 */
function numbered(typed: string, sibling: Nesting | undefined): Pick<Nesting, "marker" | "count"> {
  const [number, mark] = [parseInt(typed), typed.at(-1)!];
  if (Number.isNaN(number)) return { marker: typed };
  const last = sibling?.count?.mark === mark ? sibling.count : undefined;
  if (!last) return { marker: typed, count: { typed: number, mark, restarts: false } };
  const next = parseInt(sibling!.marker) + 1;
  const isHabit = number <= 1
    ? number !== last.typed - 1
    : number === last.typed && last.allAlike !== false;
  const shown = isHabit ? next : number;
  const jumps = shown !== next;
  // Markdown counts for itself, unless the mark changes, which starts a new list.
  const restarts = jumps !== last.restarts;
  const allAlike = isHabit && last.allAlike !== false;
  return { marker: `${shown}${mark}`, count: { typed: number, mark, jumps, restarts, allAlike } };
}
