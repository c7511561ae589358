// Line ends as places to cut: how good each is, and whether what follows it fits in the next part.

import { contentOf, type Line, openFence } from "../../markdown/line.ts";
import { frameAt } from "./frames.ts";
import type { CutChoice, OpenPart } from "./types.ts";

/** The ranks of a line's end as a place to cut. Higher is better. */
export const RANK = { poor: 0, line: 1, innerBlock: 2, block: 3 } as const;

/** Ranks the line end after `lines[index]`. A poor one separates what belongs together. */
export function rankLineEnd(lines: readonly Line[], index: number): number {
  const line = lines[index]!;
  const next = lines[index + 1];
  if (leadsIn(line, lines[index - 1])) return RANK.poor;
  if (!next) return RANK.block;
  if (trails(next, line)) return RANK.poor;
  if (!next.continues) return next.kept === 0 ? RANK.block : RANK.innerBlock;
  const pause = line.content === line.end ||
    (next.role === "html" && next.source[next.content] === "<");
  return pause ? RANK.innerBlock : RANK.line;
}

/** Whether a part that ended here would end in a fence with nothing in it. */
function leavesFenceEmpty(line: Line, before: Line | undefined): boolean {
  if (line.role === "opener") return true;
  return before?.role === "opener" && line.role === "code" && line.content === line.end;
}

function leadsIn(line: Line, before: Line | undefined): boolean {
  const { role, details } = line;
  if (role === "heading" || role === "underline" || role === "delimiter") return true;
  if (line.kept === 0 && line.containers[0]?.alert) return true;
  if (role === "mark") return line.content === line.end;
  const opensDetails = details &&
    /<(?:details|summary)[^<>]*>$|<\/summary>$/i.test(contentOf(line));
  return opensDetails || leavesFenceEmpty(line, before);
}

function trails(next: Line, line: Line): boolean {
  const { role } = next;
  if (role === "closer" || role === "underline" || role === "delimiter") return true;
  if (role === "code") return next.content === next.end; // It would be lost at the top of a part.
  if (role !== "html") return false;
  const closesDetails = line.details !== undefined && /^<\/details/i.test(contentOf(next));
  return closesDetails ||
    (next.continues && next.leaf?.kind === "html" && contentOf(next) === next.leaf.tags[1]);
}

/** Whether the line is running text, which may be cut anywhere. */
export function isProse({ role, leaf }: Line): boolean {
  return role === "text" || (leaf?.kind === "html" && !leaf.end);
}

/** Whether a part can end after this line without cutting a fence that it holds whole. */
export function canEndAfter({ frame, edgeFor }: OpenPart, line: Line, over: Line): boolean {
  const fence = openFence(line);
  return (!fence || fence === over.leaf) && line.end <= edgeFor(frame.tail(line));
}

/** Whether a part that started at `lines[first]` could hold everything up to the end of `until`. */
export function fitsNextPart({ view, lines }: OpenPart, first: number, until: Line): boolean {
  const { text, unit, room } = view;
  const start = { line: lines[first]!, midLine: false, details: lines[first - 1]?.details };
  const { lead, from, tail } = frameAt(start, { view, level: "all" });
  return until.end <= unit.reach(text, { from, room: room - unit.size(lead + tail(until)) });
}

/**
 * The line end after `lines[last]`. If that is a poor one, such as after a heading, then the nearest
 * good one before it, provided that what moves fits in the next part along with `until`.
 */
export function backFrom(part: OpenPart, last: number, until: Line): CutChoice | undefined {
  const { lines } = part;
  const line = lines[last];
  if (!line || line.end > part.edgeFor(part.frame.tail(line))) return;
  if (rankLineEnd(lines, last) > RANK.poor) return { line };

  const empty = leavesFenceEmpty(line, lines[last - 1]) && until.leaf === line.leaf;
  let good = last - 1;
  while (
    good >= 0 && !(rankLineEnd(lines, good) > RANK.poor && canEndAfter(part, lines[good]!, until))
  ) good--;
  const goal = isProse(until) ? { ...until, end: Math.min(until.end, until.content + 1) } : until;
  if (good >= 0 && (empty || fitsNextPart(part, good + 1, goal))) return { line: lines[good]! };
  // Only a fence that has nothing but white space in reach may be left empty.
  return empty && until.content < until.end ? afterHeading(part, until) : { line };
}

/** The cut between a heading and the fence below it, if that keeps the fence's first line whole. */
function afterHeading(part: OpenPart, code: Line): CutChoice | undefined {
  const opener = part.lines.findIndex(({ leaf }) => leaf === code.leaf);
  const above = part.lines[opener - 1];
  const helps = above?.role === "heading" && canEndAfter(part, above, code) &&
    fitsNextPart(part, opener, code);
  return helps ? { line: above } : undefined;
}
