import { graphemeBoundary, lastTenth, type Locked, wordBoundary } from "../../text/boundaries.ts";
import type { SplitWarningCode } from "../findings.ts";
import { codeEnd, type Line } from "../../markdown/line.ts";
import { codePointBoundary, isSpace } from "../../text/characters.ts";
import { backFrom } from "./line_ends.ts";
import type { CutChoice, OpenPart } from "./types.ts";

const LONG_WORD = 20;

/** Cuts at a sentence, a word or a grapheme, or goes back to before a span that is in the way. */
export function insideLine(part: OpenPart, line: Line, locked: Locked): CutChoice | undefined {
  const { view: { text }, frame, lines, lastResort } = part;
  const { role } = line;
  if ((role === "opener" || role === "closer") && !lastResort) return;
  const tail = frame.tail({ ...line, closes: false });
  const edge = Math.min(latestCut(line), part.edgeFor(tail));
  const from = lastResort ? frame.from : line.content;
  const floor = Math.max(from, lastTenth(frame.from, edge));

  // The space after a word of prose need not fit, since it is left out.
  const sentences = role !== "code";
  const reach = sentences && isSpace(text.charCodeAt(edge)) ? edge + 1 : edge;
  // In a small part, a tenth is less than a word.
  const word = sentences ? Math.min(floor, edge - LONG_WORD) : floor;
  const boundary = wordBoundary(text, { floor, edge: reach, locked, sentences }) ??
    wordBoundary(text, { floor: Math.max(from, word), edge: Math.min(floor, edge), locked });
  const inside = boundary ?? graphemeBoundary(text, { from, edge });
  const firstWord = boundary === undefined && word < from && line !== lines[0];
  const moved = (locked(inside) || firstWord) &&
    beforeSpan(part, firstWord ? Math.min(from, inside) : inside, locked);
  if (moved) return moved;

  const warnings: SplitWarningCode[] = role === "code" || role === "row" ? ["line-cut"] : [];
  if (inside > from) return { line, inside, warnings };
  const forced = codePointBoundary(text, edge);
  if (!lastResort || forced <= from) return;
  return { line, inside: forced, warnings: [...warnings, "grapheme-cut"] };
}

/** A line that is cut must leave some text to go on with, not only its last pipes or a closer. */
function latestCut(line: Line): number {
  const { role, source, content, end } = line;
  if (role === "code" && line.closes) return codeEnd(line) - 1;
  if (role !== "row") return end;
  let last = end - 1;
  while (last > content && "| \t".includes(source[last]!)) last--;
  return last > content ? last : end;
}

/** The cut at this offset, or before the span that holds it, which may start on an earlier line. */
function beforeSpan(part: OpenPart, offset: number, locked: Locked): CutChoice | undefined {
  const { view, frame, lines } = part;
  while (locked(offset)) offset--;
  const index = lines.findLastIndex((line) => line.content < offset);
  const line = lines[index];
  if (!line) return;
  if (offset > line.end) return backFrom(part, index, lines[index + 1]!);

  const floor = Math.max(line.content, lastTenth(frame.from, offset));
  const inside = wordBoundary(view.text, { floor, edge: offset, locked }) ?? offset;
  if (inside > part.edgeFor(frame.tail({ ...line, closes: false }))) return;
  return { line, inside, warnings: line.role === "row" ? ["line-cut"] : [] };
}
