import { fits } from "../../text/units.ts";
import type { View } from "../cutter.ts";
import { chooseCut } from "./choose.ts";
import { frameAt, isTooLong } from "./frames.ts";
import { pass } from "./gap.ts";
import { survey } from "./survey.ts";
import type { ContextLevel, FillTask, MarkdownCut, OpenPart, PartStart } from "./types.ts";
import { writeLast, writePart } from "./write_part.ts";

/** Fills one part in the frame of one level: survey the lines, choose the cut, write the text. */
export function fill(task: FillTask, level: ContextLevel): MarkdownCut | "wait" | "no-room" {
  const { view, start } = task;
  const { text, unit } = view;
  const frame = frameAt(start, { view, level });
  const room = view.room - unit.size(frame.lead);
  if (isTooLong(view.room - room, view.room)) return "no-room";
  // So long a prefix would use up the look-ahead, so it is passed over first.
  if (frame.from > 16 && frame.from > view.room / 2) {
    return pass(frame.from, { ...start, midLine: true });
  }

  // Room that is kept for closing marks and edits, which are known only once a cut is chosen.
  let reserve = 0;
  const edges = new Map<number, number>();
  const edgeFor = (added: string): number => {
    const left = room - reserve - unit.size(added);
    if (!edges.has(left)) edges.set(left, unit.reach(text, { from: frame.from, room: left }));
    return edges.get(left)!;
  };
  const lastResort = level === "one-line";
  if (!lastResort && leavesTooLittleRoom(start, edgeFor(frame.tail(start.line)), view)) {
    return "no-room";
  }

  const surveyed = survey(task, { frame, edge: edgeFor("") });
  if (!surveyed) return "wait";
  const part: OpenPart = { frame, edgeFor, lastResort, spans: new Map(), ...task, ...surveyed };
  const last = part.final && !lastResort && writeLast(part, part.final);
  if (last && fits(last.text, view)) return last;

  while (reserve <= room) {
    const choice = chooseCut(part);
    if (!choice) break;
    const cut = writePart(part, choice);
    if (cut && fits(cut.text, view)) return cut;
    reserve += Math.max(1, reserve >> 1, cut ? unit.size(cut.text) - view.room : 0);
  }
  return "no-room";
}

/** Whether the context leaves too little room for the first line to be worth repeating. */
function leavesTooLittleRoom({ line, midLine }: PartStart, edge: number, view: View): boolean {
  if (midLine && (line.role === "opener" || line.role === "closer")) return true;
  if (line.end <= edge || (!line.continues && fits(view.text, view))) return false;
  return edge - (midLine ? 0 : line.content) < view.room / (line.role === "code" ? 40 : 10);
}
