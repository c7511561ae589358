/** Measures text in display columns. */
export interface Ruler {
  width(text: string): number;
  /** The text's grapheme clusters, in order. */
  graphemes(text: string): string[];
  /** For each UTF-16 unit, the width of the grapheme that starts there, or {@link INSIDE}. */
  cells(text: string): number[];
}

/** The cell of a unit that continues a grapheme. */
export const INSIDE = -1;

/** No rule matches every terminal, so evidence names the one in use. */
export const WIDTH_RULE = "string-width 9, ambiguous characters narrow";

// Printable ASCII and our own marks: one column each, and no two ever join.
const NOT_SIMPLE = /[^\n -~│├└─↪⇥␍‹›]/;

/** Whether every character is one column wide and a grapheme by itself. */
function isSimple(text: string): boolean {
  return !NOT_SIMPLE.test(text);
}

const simpleRuler: Ruler = {
  width: (text) => text.length,
  graphemes: (text) => text.split(""),
  cells: (text) => new Array<number>(text.length).fill(1),
};

/**
 * A ruler that is right for these texts and for anything drawn from them. The Unicode tables take
 * longer to load than the whole service takes to start, so plain ASCII goes without them.
 */
export async function rulerFor(texts: readonly string[]): Promise<Ruler> {
  if (texts.every(isSimple)) return simpleRuler;
  return (await import("./unicode_ruler.ts")).unicodeRuler;
}
