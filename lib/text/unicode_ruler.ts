import stringWidth from "string-width";
import { collectGraphemes } from "unicode-segmenter/grapheme";
import { isSimple, type Ruler } from "./ruler.ts";

const CACHED_GRAPHEMES = 20_000;
const LONGEST_CACHED = 32;
const widths = new Map<string, number>();

function graphemeWidth(grapheme: string): number {
  let width = widths.get(grapheme);
  if (width !== undefined) return width;
  width = stringWidth(grapheme);
  if (widths.size >= CACHED_GRAPHEMES) widths.clear();
  // A slice can keep its whole parent string alive; the rebuilt key holds only itself.
  if (grapheme.length <= LONGEST_CACHED) widths.set([...grapheme].join(""), width);
  return width;
}

/** Agrees with string-width, but asks it once for each distinct grapheme. */
export const unicodeRuler: Ruler = {
  graphemes: collectGraphemes,
  width(text) {
    if (isSimple(text)) return text.length;
    let width = 0;
    for (const grapheme of collectGraphemes(text)) width += graphemeWidth(grapheme);
    return width;
  },
};
