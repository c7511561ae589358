import type { Ruler } from "./ruler.ts";

/** The room that wrapped text has, and how it is measured. */
export interface Room {
  /** Columns for the first row. */
  first: number;
  /** Columns for every later row. */
  rest: number;
  ruler: Ruler;
}

const CJK = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\u3000\uff01-\uff60]/u;

/**
 * Cuts one line into pieces that fit their rows and join back to it exactly. A row ends at the last
 * word boundary that fits. A word that no row could hold is cut between graphemes where it stands.
 * Undefined when some grapheme is wider than its row.
 *
 *     "a label too long" → ["a label ", "too long"]
 */
export function wrap(text: string, { first, rest, ruler }: Room): string[] | undefined {
  const graphemes = ruler.graphemes(text);
  const widths = graphemes.map(ruler.width);
  const isBoundary = (index: number): boolean =>
    index === graphemes.length || separates(graphemes[index - 1]!) || separates(graphemes[index]!);
  const fill = (from: number, room: number): number => {
    while (from < graphemes.length && (room -= widths[from]!) >= 0) from++;
    return from;
  };
  const rowEnd = (from: number, room: number): number => {
    const full = fill(from, room);
    let wordStart = full;
    while (wordStart > from && !isBoundary(wordStart)) wordStart--;
    if (wordStart === from || wordStart === full) return full;
    const reach = fill(wordStart, rest);
    for (let index = full + 1; index <= reach; index++) if (isBoundary(index)) return wordStart;
    return full;
  };

  const pieces: string[] = [];
  for (let from = 0, offset = 0; from < graphemes.length;) {
    const end = rowEnd(from, from === 0 ? first : rest);
    if (end === from) return undefined;
    const start = offset;
    while (from < end) offset += graphemes[from++]!.length;
    pieces.push(text.slice(start, offset));
  }
  return pieces.length > 0 ? pieces : [""];
}

/** Whether a row may end on either side of this grapheme. */
function separates(grapheme: string): boolean {
  return grapheme === " " || grapheme === "\t" || (grapheme >= "\u1100" && CJK.test(grapheme));
}
