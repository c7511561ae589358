import { codePointBoundary, graphemeBoundary, lastTenth, wordBoundary } from "../boundaries.ts";
import type { View } from "../cutter.ts";
import type { WarningCode } from "../findings.ts";
import { type Line, openFence } from "../scan/line.ts";
import { isSpace } from "../scan/markers.ts";
import { type Frame, frameAt } from "./frames.ts";
import { changesWhenCut, GUARD } from "./guard.ts";
import { lockedOffsets } from "./inline.ts";
import { leavesFenceEmpty, rankSeam, SEAM } from "./seams.ts";

/** The part being filled. */
export interface Draft {
  view: View;
  frame: Frame;
  lines: Line[];
  /** How far the slice can reach with this text added after it. */
  edgeFor(added: string): number;
  /** Whether a grapheme may be cut, as there is no context left to give up. */
  desperate: boolean;
}

/** Where a part ends: after a line, or inside it. */
export interface Choice {
  line: Line;
  inside?: number;
  /** Whether what is kept of the line needs a guard. */
  guarded?: boolean;
  warnings?: WarningCode[];
}

/**
 * Picks the cut. In order: before a fence that can move whole; the best seam in the last tenth;
 * before a line that should not be cut; inside the line that overflows.
 */
export function chooseCut(draft: Draft, refused = false): Choice | undefined {
  const { lines, frame, edgeFor } = draft;
  const edge = edgeFor("");
  const last = lines.findLastIndex((line) =>
    line.end <= edge && line.end <= edgeFor(frame.tail(line))
  );
  const over = lines[last + 1];
  if (!over) return refused ? { line: lines[last]! } : backFrom(draft, last, lines[last]!);

  if (over.leaf?.kind === "fence") {
    const opener = lines.findLastIndex((line) => line.leaf === over.leaf && !line.continues);
    const closer = lines.findLast((line) => line.leaf === over.leaf)!;
    if (opener > 0 && fitsNextPart(draft, opener, closer)) {
      return backFrom(draft, opener - 1, closer);
    }
  }

  const locked = lockedInside(draft, last + 1);
  const seam = bestSeam(draft, last, locked);
  if (seam) return { line: seam };
  if (last >= 0 && movesWhole(draft, last + 1)) {
    const choice = backFrom(draft, last, over);
    if (choice) return choice;
  }
  return insideLine(draft, over, locked) ?? backFrom(draft, last, over);
}

type Locked = (offset: number) => boolean;

function bestSeam(draft: Draft, last: number, locked: Locked): Line | undefined {
  const { lines, frame, edgeFor } = draft;
  const floor = lastTenth(frame.from, edgeFor(""));
  let best: Line | undefined;
  let bestRank: number = SEAM.poor;
  for (let index = last; index >= 0 && bestRank < SEAM.block; index--) {
    const line = lines[index]!;
    if (line.end < floor) break;
    const rank = rankSeam(lines, index);
    if (rank <= bestRank || !isUsable(draft, line, lines[last + 1]!)) continue;
    if (rank === SEAM.line && best === undefined && locked(line.end)) continue;
    [best, bestRank] = [line, rank];
  }
  return best;
}

/** Whether a part can end after this line without cutting a fence that it could hold whole. */
function isUsable({ frame, edgeFor }: Draft, line: Line, over: Line): boolean {
  const fence = openFence(line);
  const ended = fence && fence !== over.leaf;
  return !ended && line.end <= edgeFor(frame.tail(line));
}

/** The seam after `lines[last]`, or a better one further back if the rest then fits up to `until`. */
function backFrom(draft: Draft, last: number, until: Line): Choice | undefined {
  const { lines } = draft;
  const line = lines[last];
  if (!line) return;
  if (rankSeam(lines, last) > SEAM.poor) return { line };
  for (let index = last - 1; index >= 0; index--) {
    if (rankSeam(lines, index) === SEAM.poor || !isUsable(draft, lines[index]!, until)) continue;
    const goal = isProse(until) ? { ...until, end: Math.min(until.end, until.content + 1) } : until;
    if (fitsNextPart(draft, index + 1, goal) || leavesFenceEmpty(line, lines[last - 1])) {
      return { line: lines[index]! };
    }
    break;
  }
  // Only a fence that has nothing but white space in reach may be left empty.
  const empty = leavesFenceEmpty(line, lines[last - 1]) && until.leaf === line.leaf;
  return empty && until.content < until.end ? undefined : { line };
}

function fitsNextPart({ view, lines }: Draft, first: number, until: Line): boolean {
  const { text, unit, room } = view;
  const start = { line: lines[first]!, midLine: false, details: lines[first - 1]?.details };
  const { lead, from, tail } = frameAt(start, { view, level: "all" });
  return until.end <= unit.reach(text, { from, room: room - unit.size(lead + tail(until)) });
}

function isProse({ role, leaf }: Line): boolean {
  return role === "text" || (leaf?.kind === "html" && !leaf.end);
}

/** Whether the line that overflows is better off at the top of the next part than cut. */
function movesWhole(draft: Draft, index: number): boolean {
  const { lines } = draft;
  const line = lines[index]!;
  if (line.role === "row" && index === 2 && lines[1]!.role === "delimiter") return false;
  if (line.role !== "code" && line.role !== "html" && line.role !== "text") return true;
  const below = lines[index + 1]?.role;
  if (isProse(line) && below !== "delimiter" && below !== "underline") return false;
  return fitsNextPart(draft, index, line);
}

/** The spans of the block that `lines[index]` is in. They are found only if someone asks. */
function lockedInside({ view, frame, lines, edgeFor }: Draft, index: number): Locked {
  const line = lines[index]!;
  if (line.role === "code") return () => false;
  let locked: Locked | undefined;
  const find = (): Locked => {
    let [top, bottom] = [index, index];
    if (line.role === "text") {
      while (top > 0 && lines[top]!.continues) top--;
      while (lines[bottom + 1]?.continues) bottom++;
    }
    const longest = edgeFor(frame.tail(line)) - frame.from;
    const first = top === 0 ? lines[0]!.content : -1;
    const movable = (start: number, end: number): boolean =>
      start > first && end - start <= longest;
    return lockedOffsets(view.text, {
      start: lines[top]!.content,
      end: lines[bottom]!.end,
      movable,
    });
  };
  return (offset) => (locked ??= find())(offset);
}

/** Cuts at a sentence, a word or a grapheme, or goes back to before a span that is in the way. */
function insideLine(draft: Draft, line: Line, locked: Locked): Choice | undefined {
  const { view: { text }, frame, lines, desperate } = draft;
  const { role } = line;
  if (role === "closer" && line.start > frame.from) return;
  if (role === "opener" && !desperate) return;
  const guarded = changesWhenCut(line) && !(line === lines[0] && frame.lead.endsWith(GUARD));
  const tail = frame.tail(line.closes ? { ...line, closes: false } : line);
  const edge = Math.min(line.end, draft.edgeFor(guarded ? GUARD + tail : tail));
  const from = desperate ? frame.from : line.content;
  if (edge <= from) return;

  const warnings: WarningCode[] = role === "code" || role === "row" ? ["line-cut"] : [];
  const tenth = edge - lastTenth(frame.from, edge);
  const floor = Math.max(from, edge - tenth);
  const sentences = role !== "code";
  // The space after a word of prose need not fit, since it is left out.
  const reach = sentences && isSpace(text.charCodeAt(edge)) ? edge + 1 : edge;
  let inside = wordBoundary(text, { floor, edge: reach, locked, sentences }) ??
    graphemeBoundary(text, { from, edge });

  if (locked(inside)) {
    while (locked(inside)) inside--;
    const index = lines.findLastIndex((each) => each.content < inside);
    const above = lines[index];
    if (above && inside > above.end) return backFrom(draft, index, lines[index + 1]!);
    if (!above || (above !== line && changesWhenCut(above))) {
      return { line, inside: graphemeBoundary(text, { from, edge }), guarded, warnings };
    }
    const stretch = { floor: Math.max(above.content, inside - tenth), edge: inside, locked };
    inside = wordBoundary(text, stretch) ?? inside;
    return { line: above, inside, guarded: guarded && above === line, warnings };
  }
  if (inside > from) return { line, inside, guarded, warnings };
  inside = codePointBoundary(text, edge);
  if (!desperate || inside <= from) return;
  return { line, inside, guarded, warnings: [...warnings, "grapheme-cut"] };
}
