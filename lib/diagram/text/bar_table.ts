import { nameInvisible } from "../../text/invisible.ts";
import type { Ruler } from "../../text/ruler.ts";
import { textBlock, type TextRoom } from "./wrap_label.ts";

/** One row of a bar table. All rows have as many names, and as many figures. */
export interface BarRow {
  /** Texts that are set to the left, and wrapped if need be. */
  names: string[];
  /** Texts that are set to the right, and never wrapped. */
  figures: string[];
  value?: number;
  /** Marks the value with a point, and not with a bar. */
  isPoint?: boolean;
  /** How many levels its names are indented. */
  depth?: number;
}

/** The values at the two ends of the bars' column, and its width. */
interface BarScale {
  low: number;
  high: number;
  width: number;
}

const GAP = "  ";
const BAR_WIDTH = { min: 8, max: 40 };
const MIN_NAME_WIDTH = 4;
const MAX_DEPTH = 6;
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/**
 * Draws a table with a bar at the end of each row, so that every value can also be read exactly.
 * Without a `range`, the scale holds zero and every value.
 *
 *     Mon  2025  50  ██████████
 *          2026  60  ████████████
 */
export function drawBarTable(
  rows: BarRow[],
  { columns, ruler, range }: TextRoom & { range?: [number, number] },
): string {
  const figures = widths(rows.map((row) => row.figures), ruler);
  const names = widths(rows.map((row) => row.names.map((name) => indent(row) + name)), ruler);
  const spare = (): number =>
    [...names, ...figures].reduce((left, width) => left - (width && width + GAP.length), columns);
  // The widest names give way until the bars have a quarter of the width.
  while (spare() < Math.max(BAR_WIDTH.min, columns / 4) && Math.max(...names) > MIN_NAME_WIDTH) {
    names[names.indexOf(Math.max(...names))]!--;
  }
  const values = rows.flatMap(({ value }) => value ?? []);
  const [low, high] = range ?? [Math.min(0, ...values), Math.max(0, ...values)];
  const scale = { low, high, width: Math.max(1, Math.min(BAR_WIDTH.max, spare())) };
  const padding = (text: string, width: number): string =>
    " ".repeat(Math.max(0, width - ruler.width(text)));

  return rows.flatMap((row) => {
    const cells = row.names.map((name, at) =>
      textBlock(name, { width: names[at]! - indent(row).length, ruler }).rows
    );
    const numbers = row.figures.map((figure, at) => padding(figure, figures[at]!) + figure);
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) => {
      const texts = cells.map((cell) => indent(row) + (cell[line] ?? ""))
        .map((text, at) => text + padding(text, names[at]!));
      return [...texts, ...line === 0 ? [...numbers, bar(row, scale)] : []]
        .filter(Boolean).join(GAP).trimEnd();
    });
  }).join("\n");
}

/** The width of each column of a table. */
function widths(table: string[][], ruler: Ruler): number[] {
  return (table[0] ?? []).map((_, at) => {
    const lines = table.flatMap((row) => nameInvisible(row[at]!).split("\n"));
    return Math.max(...lines.map((line) => ruler.width(line)));
  });
}

function indent({ depth = 0 }: BarRow): string {
  return GAP.repeat(Math.min(depth, MAX_DEPTH));
}

/** A bar from zero to a value, or a dotted lead to a point. Only zero has no bar. */
function bar({ value, isPoint }: BarRow, { low, high, width }: BarScale): string {
  const place = (at: number): number =>
    width * Math.min(1, Math.max(0, (at - low) / (high - low) || 0));
  if (value === undefined || (value === 0 && !isPoint)) return "";
  if (isPoint) return `${"·".repeat(Math.max(0, Math.ceil(place(value)) - 1))}●`;
  const zero = Math.min(width - Number(value > 0), Math.round(place(0)));
  const length = Math.abs(place(value) - place(0));
  // Unicode has eighths only of a block that grows to the right.
  if (value < 0) return "█".repeat(Math.max(1, Math.round(length))).padStart(zero);
  const eighths = Math.max(1, Math.round(8 * Math.min(length, width - zero)));
  return " ".repeat(zero) + "█".repeat(eighths >> 3) + EIGHTHS[eighths % 8];
}
