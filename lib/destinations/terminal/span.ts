import type { Ruler } from "../../text/ruler.ts";
import { wrap } from "../../text/wrap.ts";

/**
 * The parameters of colour codes. Colours come from the terminal's own palette, and none is a
 * background, so they suit a light theme as well as a dark one.
 */
export const SGR = {
  bold: 1,
  dim: 2,
  italic: 3,
  underline: 4,
  reverse: 7,
  strike: 9,
  red: 31,
  green: 32,
  yellow: 33,
  blue: 34,
  magenta: 35,
  cyan: 36,
} as const;

/** One way to draw text. Of two colours, the later one shows. */
export type Look = keyof typeof SGR;

/** A stretch of text that is drawn in one way throughout. */
export interface Span {
  text: string;
  looks: readonly Look[];
  /** The address that a click on it opens. */
  href?: string;
}

/** The room that a block is laid out in, and what it is drawn with. */
export interface Pane {
  columns: number;
  colour: boolean;
  hyperlinks?: boolean;
  ruler: Ruler;
  highlighter?: { highlight(code: string, language: string): Span[] };
}

/** Makes a span. */
export function span(text: string, ...looks: Look[]): Span {
  return { text, looks, href: undefined };
}

/** Returns the text of some spans, without their looks. */
export function plainText(spans: readonly Span[]): string {
  let plain = "";
  for (const { text } of spans) plain += text;
  return plain;
}

/** Splits spans at their line breaks. */
export function splitLines(spans: readonly Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const { text, looks } of spans) {
    for (const [index, piece] of text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (piece !== "") lines.at(-1)!.push({ text: piece, looks });
    }
  }
  return lines;
}

/**
 * Wraps one line into rows, of `first` columns and then of `rest`. The spaces at which it breaks are
 * left out, and the first row keeps its indentation.
 */
export function wrapSpans(
  line: readonly Span[],
  options: { first: number; rest: number; ruler: Ruler },
): Span[][] {
  const text = plainText(line);
  const rows: Span[][] = [];
  // `at` is the span that starts at the offset `spanStart`.
  let [pieceStart, at, spanStart] = [0, 0, 0];
  for (const piece of wrap(text, options) ?? [text]) {
    const from = pieceStart + (pieceStart > 0 ? piece.length - piece.trimStart().length : 0);
    const to = pieceStart + piece.trimEnd().length;
    const row: Span[] = [];
    while (from < to && spanStart < to) {
      const { text, looks, href } = line[at]!;
      const shown = text.slice(Math.max(from - spanStart, 0), to - spanStart);
      if (shown !== "") row.push({ text: shown, looks, href });
      if (spanStart + text.length > to) break;
      spanStart += text.length;
      at++;
    }
    if (row.length > 0 || pieceStart === 0) rows.push(row);
    pieceStart += piece.length;
  }
  return rows;
}

/** Writes a row with colour codes. No style reaches past it, so a pager may start at any row. */
export function paint(row: readonly Span[], { hyperlinks = false } = {}): string {
  let [written, open] = ["", ""];
  for (const { text, looks, href } of row) {
    if (text === "") continue;
    const codes = looks.map((look) => SGR[look]).join(";");
    if (codes !== open) written += (open && "\x1b[0m") + (codes && `\x1b[${codes}m`);
    written += hyperlinks && href ? hyperlink(text, href) : text;
    open = codes;
  }
  return written + (open && "\x1b[0m");
}

/** Writes text as an OSC 8 link. Other schemes than the web's and mail's could start a program. */
function hyperlink(text: string, href: string): string {
  const address = URL.parse(href)?.href ?? "";
  if (!/^(?:https?|mailto):[!-~]{1,2000}$/.test(address)) return text;
  return `\x1b]8;;${address}\x1b\\${text}\x1b]8;;\x1b\\`;
}
