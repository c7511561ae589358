import type { Ruler } from "../../text/ruler.ts";
import { wrap } from "../../text/wrap.ts";
import type { RowSource } from "../result.ts";

/** Ends the prefix of every row that continues a line. */
export const CONTINUATION = "↪ ";

/**
 * One line of a text form before it is wrapped. Wrapping turns it into one or more rows.
 *
 *     ├─ a label too long for      prefix "├─ "
 *     │  ↪ its row                 indent "│  "
 */
export interface LogicalLine {
  prefix: string;
  /** What stands before the continuation mark in each row after the first. */
  indent: string;
  /** The user's text. Empty in a line that Show Me writes whole, such as `end if`. */
  text: string;
  /** The value that the text comes from, and the offset at which it starts there. */
  path: string;
  offset: number;
}

/** Finished text, and the source of each of its rows. */
export interface Sheet {
  text: string;
  lineMap: RowSource[];
}

/** How lines become rows. */
interface SheetOptions {
  /** Infinity for no wrapping. */
  columns: number;
  maxRows: number;
  /** Measures text as `show` leaves it. */
  ruler: Ruler;
  show(text: string): string;
  /** Awaited before each batch of lines. */
  pace(): Promise<void>;
}

const BATCH_LINES = 256;

/**
 * Draws the lines, wrapping those that are too wide. One that cannot be wrapped stays whole, for
 * the checks to find. Drawing stops once past `maxRows`, as the checks will refuse the sheet anyway.
 */
export async function drawSheet(
  lines: readonly LogicalLine[],
  options: SheetOptions,
): Promise<Sheet> {
  const lineMap: RowSource[] = [];
  let text = "";
  for (const [index, line] of lines.entries()) {
    if (index % BATCH_LINES === 0) await options.pace();
    let { prefix, offset: start } = line;
    for (const piece of wrapLine(line, options) ?? [line.text]) {
      text += `${prefix}${options.show(piece)}\n`;
      lineMap.push({ path: line.path, start, end: start += piece.length });
      if (lineMap.length > options.maxRows) return { text, lineMap };
      prefix = line.indent + CONTINUATION;
    }
  }
  return { text, lineMap };
}

/** A line of a checked sheet, in the pieces that it was wrapped into. */
interface WrappedLine {
  /** Its first row whole, then each later row from after its continuation mark. */
  pieces: string[];
  /** What stands before that mark. */
  indent: string;
  /** The source of its first row. */
  first: RowSource;
}

/** Groups a checked sheet's rows by line. The map tells a continuation from text that looks like one. */
export function wrappedLines({ text, lineMap }: Sheet): WrappedLine[] {
  const rows = text.split("\n");
  const lines: WrappedLine[] = [];
  for (const [index, source] of lineMap.entries()) {
    const [row, above, line] = [rows[index]!, lineMap[index - 1], lines.at(-1)];
    const mark = row.indexOf(CONTINUATION);
    const follows = above?.path === source.path && above.end === source.start && source.start > 0;
    if (line && follows && mark >= 0) {
      line.indent = row.slice(0, mark);
      line.pieces.push(row.slice(mark + CONTINUATION.length));
    } else lines.push({ pieces: [row], indent: "", first: source });
  }
  return lines;
}

/** A width at which the line is sure to fit, wrapped or whole. */
export function columnsNeeded({ prefix, indent, text }: LogicalLine, ruler: Ruler): number {
  const [first = 0, ...later] = ruler.cells(text);
  const widestLater = later.reduce((a, b) => Math.max(a, b), 0);
  const wrapped = Math.max(prefix.length + first, (indent + CONTINUATION).length + widestLater);
  return Math.min(wrapped, prefix.length + ruler.width(text));
}

function wrapLine(line: LogicalLine, { columns, ruler }: SheetOptions): string[] | undefined {
  if (columns === Infinity) return undefined;
  // Show Me writes the prefixes, using only characters that are one column wide.
  const first = columns - line.prefix.length;
  return wrap(line.text, { first, rest: columns - (line.indent + CONTINUATION).length, ruler });
}
