// A box is a text of one or more lines, laid out for a fixed-width font.

import { unicodeRuler } from "../text/unicode_ruler.ts";

/** The top, middle and bottom pieces of each bracket that can be drawn over several lines. */
const TALL_BRACKETS: Readonly<Record<string, string>> = {
  "(": "⎛⎜⎝",
  ")": "⎞⎟⎠",
  "[": "⎡⎢⎣",
  "]": "⎤⎥⎦",
  "{": "⎧⎨⎩",
  "}": "⎫⎬⎭",
  "|": "│││",
  "‖": "‖‖‖",
};

export type Side = "left" | "right";

export function isTall(box: string): boolean {
  return box.includes("\n");
}

export function widthOf(box: string): number {
  return Math.max(...box.split("\n").map((line) => unicodeRuler.width(line)));
}

/** Pads every line of a box to a width. */
export function padded(box: string, width: number, alignment: Side = "left"): string {
  const indent = " ".repeat(alignment === "right" ? width - widthOf(box) : 0);
  return box.split("\n")
    .map((line) => indent + line + " ".repeat(width - indent.length - unicodeRuler.width(line)))
    .join("\n");
}

/** Sets boxes side by side, with their middle lines level. */
export function beside(boxes: readonly string[]): string {
  const line = boxes.reduce((line, box) => line + box, "");
  if (!isTall(line)) return line;
  const columns = boxes.map((box) => padded(box, widthOf(box)).split("\n"));
  const height = Math.max(...columns.map(({ length }) => length));
  const rows = new Array<string>(height).fill("");
  for (const lines of columns) {
    const top = middleOf(height) - middleOf(lines.length);
    const blank = " ".repeat(widthOf(lines[0]!));
    for (let row = 0; row < height; row++) rows[row] += lines[row - top] ?? blank;
  }
  return rows.join("\n");
}

function middleOf(height: number): number {
  return (height - 1) >> 1;
}

/** Puts a box between brackets of its own height. Either may be empty, or end in a script. */
export function fenced(box: string, open: string, close: string): string {
  if (!isTall(box)) return open + box + close;
  const height = box.split("\n").length;
  return beside([
    stretched(open, height),
    open && " ",
    box,
    close && " ",
    stretched(close, height),
  ]);
}

/** Draws a frame around a box. On one line, double brackets stand for it. */
export function framed(box: string): string {
  if (!isTall(box)) return box ? `⟦${box}⟧` : "□";
  const edge = "─".repeat(widthOf(box) + 2);
  return `┌${edge}┐\n${fenced(box, "|", "|")}\n└${edge}┘`;
}

function stretched(bracket: string, height: number): string {
  const [top, middle, bottom] = TALL_BRACKETS[bracket.charAt(0)] ?? "";
  if (!top) return bracket;
  const plain = "{}".includes(bracket[0]!) ? "⎪" : middle;
  return Array.from({ length: height }, (_, row) => {
    if (row === 0) return top + bracket.slice(1);
    return row === height - 1 ? bottom : row === middleOf(height) ? middle : plain;
  }).join("\n");
}
