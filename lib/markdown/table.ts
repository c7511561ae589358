import { isSpace, unitAt } from "../text/characters.ts";

const PIPE = 124;
const BACKSLASH = 92;

/** The cells of a table row, trimmed. An escaped pipe stays in its cell, still escaped. */
export function cellsOf(row: string): string[] {
  const cells = row.trim().split(/(?<!\\)\|/);
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.trim());
}

/** Where a column's text stands in its cells. */
type Alignment = "left" | "center" | "right";

/** Reads a cell of the delimiter row, such as `--:`. */
export function alignmentOf(delimiter = ""): Alignment {
  if (!delimiter.endsWith(":")) return "left";
  return delimiter.startsWith(":") ? "center" : "right";
}

/** How many of a cell's spare columns go before its text. */
export function paddingBefore(spare: number, alignment: Alignment): number {
  if (alignment === "left") return 0;
  return alignment === "center" ? spare >> 1 : spare;
}

/** How many pipes there are between cells: those not escaped, and not at the row's start. */
export function separatorsIn(row: string): number {
  let count = 0;
  for (let at = 1; at < row.length; at++) {
    if (unitAt(row, at) === PIPE && unitAt(row, at - 1) !== BACKSLASH) count++;
  }
  return count;
}

// The count is bounded, because the engine keeps a note for each repetition.
const DELIMITER = /^(?!-[ \t])\|?[ \t]*:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*){0,999}(?:\|[ \t]*)?$/;

/** Whether these two lines are the header row and the delimiter row of a table. */
export function isTableHead(header: string, delimiter: string): boolean {
  return header.includes("|") && columnsOf(header) === columnsOf(delimiter) &&
    DELIMITER.test(delimiter);
}

function columnsOf(row: string): number {
  let last = row.length - 1;
  while (isSpace(unitAt(row, last))) last--;
  const closed = last > 0 && unitAt(row, last) === PIPE &&
    unitAt(row, last - 1) !== BACKSLASH;
  return separatorsIn(row) + (closed ? 0 : 1);
}
