import { lastTenth, type Locked } from "../../text/boundaries.ts";
import type { Line } from "../../markdown/line.ts";
import { insideLine } from "./inside_line.ts";
import { backFrom, canEndAfter, fitsNextPart, isProse, RANK, rankLineEnd } from "./line_ends.ts";
import { lockedAround } from "./spans.ts";
import type { CutChoice, OpenPart } from "./types.ts";

/**
 * Picks the cut. In order: before an alert or fence that can move whole; the best line end in the last tenth;
 * before a line that should not be cut; inside the line that overflows.
 */
export function chooseCut(part: OpenPart): CutChoice | undefined {
  const { lines, frame, edgeFor } = part;
  const edge = edgeFor("");
  const last = lines.findLastIndex((line) =>
    line.end <= edge && line.end <= edgeFor(frame.tail(line))
  );
  const over = lines[last + 1];
  // If no later line could have joined the part, there is nothing to keep its last line with.
  const complete = part.refused || part.final !== undefined;
  if (!over) return (!complete && backFrom(part, last, lines[last]!)) || { line: lines[last]! };

  const [outer] = over.containers;
  if (outer?.alert) {
    const first = lines.findIndex(({ containers }) => containers[0] === outer);
    const moves = first > 0 && fitsNextPart(part, first, lines.at(-1)!);
    const choice = moves && backFrom(part, first - 1, over);
    if (choice) return choice;
  }

  if (over.leaf?.kind === "fence") {
    const opener = lines.findLastIndex((line) => line.leaf === over.leaf && !line.continues);
    const closer = lines.findLast((line) => line.leaf === over.leaf)!;
    const moves = opener > 0 && fitsNextPart(part, opener, closer);
    const choice = moves && backFrom(part, opener - 1, closer);
    if (choice) return choice;
  }

  const locked = lockedAround(part, last + 1);
  const best = bestLineEnd(part, last, locked);
  if (best) return { line: best };
  const before = last >= 0 && movesWhole(part, last + 1) && backFrom(part, last, over);
  return before || (insideLine(part, over, locked) ?? backFrom(part, last, over));
}

function bestLineEnd(part: OpenPart, last: number, locked: Locked): Line | undefined {
  const { lines, frame, edgeFor } = part;
  const floor = lastTenth(frame.from, edgeFor(""));
  let best: Line | undefined;
  let bestRank: number = RANK.line;
  const insideBlocks: Line[] = [];
  for (let index = last; index >= 0 && bestRank < RANK.block; index--) {
    const line = lines[index]!;
    if (line.end < floor) break;
    const rank = rankLineEnd(lines, index);
    if (rank < bestRank || !canEndAfter(part, line, lines[last + 1]!)) continue;
    if (rank === RANK.line) insideBlocks.push(line);
    else if (rank > bestRank) [best, bestRank] = [line, rank];
  }
  // Finding spans is slow, so it is left until last.
  return best ?? insideBlocks.find(({ end }) => !locked(end));
}

/** Whether the line that overflows is better off at the top of the next part than cut. */
function movesWhole(part: OpenPart, index: number): boolean {
  const { lines } = part;
  const line = lines[index]!;
  // A table's first row would meet the same header there.
  if (line.role === "row") return index > 2 || lines[index - 1]!.role === "row";
  if (line.role !== "code" && line.role !== "html" && line.role !== "text") return true;
  const below = lines[index + 1]?.role;
  if (isProse(line) && !line.defines && below !== "delimiter" && below !== "underline") {
    return false;
  }
  return fitsNextPart(part, index, line);
}
