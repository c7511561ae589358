import { diffArrays } from "diff";

/** A diagram, and where it stands in its file. */
interface PlacedDiagram {
  /** The index of the line that opens its block. */
  opening: number;
  /** Without what Markdown puts in front of each line, and with LF after each. */
  source: string;
  /** The index of its first line among the file's. */
  first: number;
  /** Whether each line of `source` is the end of a line of the file, as `withSource` needs. */
  canRewrite: boolean;
}

/** A diagram, or something that seems to be one, with the reason why its source is not at hand. */
export type FoundDiagram = PlacedDiagram | { opening: number; unread: string };

const LINE_END = /\r\n?$|\n$/;

/** Splits a text into lines that keep their ends. */
export function linesOf(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** Joins lines that have no ends, with LF after each. */
export function textOf(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** The line and column in the file of a position in a diagram. All are counted from 1. */
export function placeInFile(
  { line, column }: { line: number; column: number },
  { diagram, lines }: { diagram: PlacedDiagram; lines: string[] },
): { line: number; column: number } {
  const own = linesOf(diagram.source)[line - 1];
  // A fence that is empty has only its opening line.
  if (own === undefined) return { line: diagram.opening + 1, column: 1 };
  const margin = Math.max(0, bare(lines[diagram.first + line - 1]!).lastIndexOf(bare(own)));
  return { line: diagram.first + line, column: column + margin };
}

/**
 * Gives a file's lines with a diagram's source replaced. A line that stays keeps every character,
 * and a new one takes the margin and the line end of the one that it replaces or follows.
 */
export function withSource(
  lines: string[],
  { diagram, source }: { diagram: PlacedDiagram; source: string },
): string[] {
  const before = linesOf(diagram.source).map(bare);
  const written = lines.slice(diagram.first, diagram.first + before.length);
  const usualEnd = LINE_END.exec(lines[0]!)?.[0] ?? "\n";
  const endOf = (line = ""): string => LINE_END.exec(line)?.[0] ?? usualEnd;
  // A blank line may have lost its margin, so the first that is not blank stands in for it.
  const filled = before.findIndex((line) => line.trim());
  const marginOf = (index: number): string => {
    const like = before[index]?.trim() ? index : filled;
    return bare(written[like]!).slice(0, -before[like]!.length);
  };
  let [next, model] = [0, 0];
  const after = diffArrays(before, linesOf(source).map(bare)).flatMap((change) => {
    if (change.added) {
      return change.value.map((line, index) => {
        const like = Math.max(0, Math.min(model + index, next - 1));
        return marginOf(like) + line + endOf(written[like]);
      });
    }
    const passed = written.slice(next, next + change.count);
    model = change.removed ? next : next + change.count - 1;
    next += change.count;
    return change.removed ? [] : passed.map((line) => bare(line) + endOf(line));
  });
  // The file's last line may have had no end.
  if (after.length > 0 && !LINE_END.test(written.at(-1)!)) after.push(bare(after.pop()!));
  return [
    ...lines.slice(0, diagram.first),
    ...after,
    ...lines.slice(diagram.first + before.length),
  ];
}

/** Returns a line without its end. */
export function bare(line: string): string {
  return line.replace(LINE_END, "");
}
