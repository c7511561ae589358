import { type Block, proseOf } from "../../markdown/document/block.ts";
import { addressesOf, type Run } from "../../markdown/inline/run.ts";
import type { Ruler } from "../../text/ruler.ts";
import { quote } from "../../text/wording.ts";
import type { Reading } from "../destination.ts";
import { VisibleRows } from "./visible_rows.ts";

/** The offset up to which the rows have been matched, or what is wrong. */
type Progress = number | string;

/** The finished rows, and the styles that they should show. */
interface Shown {
  rows: VisibleRows;
  styles: number;
  ruler: Ruler;
}

/**
 * Compares the finished rows with the document that they were written from. Every word must be
 * there, in order and in its styles; every address; each line of code with its spacing; and each cell
 * in its own column. Returns what is wrong, if anything is.
 */
export function checkTerminal(
  blocks: readonly Block[],
  { runs, refusal }: Reading,
  options: Omit<Shown, "rows">,
): string | undefined {
  if (refusal) return `would garble the terminal, as ${refusal}`;
  const shown = { ...options, rows: new VisibleRows(runs) };
  let at = 0;
  for (const block of blocks) {
    const end = findBlock(block, shown, at);
    if (typeof end === "string") return end;
    for (const href of new Set(proseOf(block).flatMap(({ runs }) => addressesOf(runs)))) {
      const address = { text: href.replace(/^mailto:/, ""), styles: 0 };
      if (shown.rows.find(address, at) < 0) return `loses the address ${quote(href)}`;
    }
    at = end;
  }
}

function findBlock(block: Block, shown: Shown, at: number): Progress {
  if (block.kind === "code") return findCode(block.code, shown.rows, at);
  if (block.kind !== "table") return findRuns(proseOf(block)[0]?.runs ?? [], shown, at);

  const [header = [], ...body] = block.rows.map((row) => row.map(({ runs }) => runs));
  const asGrid = findGrid([header, ...body], shown, at);
  // As records, the first row's cells each follow their heading.
  const [first = [], ...others] = body;
  const labelled = header.flatMap((label, column) => [label, first[column] ?? []]);
  const inOrder = [labelled, first.slice(header.length), ...others].flat(2);
  const asRecords = findRuns(inOrder, shown, at);
  if (typeof asRecords === "string") return asGrid ?? asRecords;
  return typeof asGrid === "number" ? Math.min(asGrid, asRecords) : asRecords;
}

function findRuns(runs: readonly Run[], { rows, styles }: Shown, from: number): Progress {
  let at = from;
  for (const run of runs) {
    // Line by line, since a link's address or a mark may end each.
    for (const text of run.text.split("\n")) {
      const end = rows.find({ text, styles: run.styles & styles }, at);
      if (end < 0) {
        const isThere = rows.find({ text, styles: 0 }, at) >= 0;
        return `${isThere ? "loses the style of" : "loses"} ${quote(text)}`;
      }
      at = end;
    }
  }
  return at;
}

/** Reads the next grid column by column, between the joints of its top rule. */
function findGrid(cells: Run[][][], shown: Shown, at: number): Progress | undefined {
  const { rows, ruler } = shown;
  const corner = rows.find({ text: "╭", styles: 0 }, at);
  if (corner < 0) return undefined;
  let row = rows.rowAt(corner - 1);
  const joints = [...rows.text(row).matchAll(/[╭┬╮]/g)].map(({ index }) => index);
  const columns = joints.slice(1).map((): Run[] => []);
  for (let text; (text = rows.text(++row))[joints[0]!] !== "╰";) {
    if (text[joints[0]!] === "├") continue;
    const bars: number[] = [];
    let width = 0;
    for (const [offset, cell] of ruler.cells(text).entries()) {
      if (width === joints[bars.length] && text[offset] === "│") bars.push(offset);
      width += Math.max(cell, 0);
    }
    if (bars.length < joints.length) return `has a table out of line at ${quote(text)}`;
    columns.forEach((runs, index) => runs.push(...rows.slice(row, bars[index]!, bars[index + 1]!)));
  }
  for (let column = 0; cells.some((row) => column < row.length); column++) {
    const inColumn = new VisibleRows(columns[column] ?? []);
    const end = findRuns(
      cells.flatMap((row) => row[column] ?? []),
      { ...shown, rows: inColumn },
      0,
    );
    if (typeof end === "string") return end;
  }
  return rows.startOf(row + 1);
}

/** Code must stand line under line behind one margin, with `↪` wherever a line goes on. */
function findCode(code: string, rows: VisibleRows, at: number): Progress {
  const lines = code.replace(/^\s*\n/, "").trimEnd().split("\n").map((line) => line.trimEnd());
  if (lines[0] === "") return at;
  const endFrom = (first: number, margin: number): number | undefined => {
    let row = first;
    for (const line of lines) {
      let [rest, piece] = [line, rows.text(row++).slice(margin).trimEnd()];
      while (piece !== rest) {
        const next = /^ *↪ (.+)/.exec(rows.text(row++).slice(margin));
        if (!next || !rest.startsWith(piece)) return undefined;
        [rest, piece] = [rest.slice(piece.length).trimStart(), next[1]!];
      }
    }
    return row;
  };
  for (let row = rows.rowAt(at - 1); row < rows.count; row++) {
    // A margin holds only spaces, bars and list markers.
    const widest = /^[ │•◦▪\d.)]*/.exec(rows.text(row))![0].length;
    for (let margin = 0; margin <= Math.max(widest, 2); margin++) {
      const end = endFrom(row, margin);
      if (end !== undefined && rows.startOf(row) >= at) return rows.startOf(end);
    }
  }
  return `changes the code ${quote(code)}`;
}
