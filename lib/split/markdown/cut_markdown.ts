import type { Cut, Cutter, View } from "../cutter.ts";
import { BEGINNING, type Line, openFence } from "../scan/line.ts";
import { Scanner } from "../scan/scanner.ts";
import { type Choice, chooseCut } from "./choose.ts";
import {
  closeLeaf,
  type Frame,
  frameAt,
  isTooLong,
  type Level,
  LEVELS,
  type Start,
} from "./frames.ts";
import { GUARD } from "./guard.ts";
import { isUnsettled, survey } from "./survey.ts";

/** How Markdown is read. */
export interface Reading {
  chat: boolean;
  /** Lines that are repeated in each part of a fence that starts with one of them. */
  captions: readonly string[];
}

/** Where the last cut fell: after `line`, or inside it. */
interface Place {
  line: Line;
  midLine: boolean;
  cells?: number;
}

// A fence that cannot open in this much room is at fault itself, and its first line goes as text.
// In less, the limit is at fault.
const FAIR_ROOM = 40;

/** Cuts Markdown. A part is a slice of the source, in a frame that restores its context. */
export function markdownCutter(
  reading: Reading,
  place: Place = { line: BEGINNING, midLine: false },
): Cutter {
  return (view) => {
    const scanner = new Scanner(view.text, reading);
    const first = place.midLine ? scanner.resume(place.line) : scanner.scan(place.line, 0);
    if (isUnsettled(first, view)) return "wait";
    const job = { view, scanner, reading };
    const start = { ...place, line: first, details: place.line.details };

    if (place.line === BEGINNING && view.beyond === "nothing") {
      const whole = fill(job, { start, level: "all" });
      if (typeof whole === "object" && whole.text.startsWith(view.text)) return whole;
    }
    const gap = passGap(job, place, first);
    if (gap) return gap;

    for (const level of LEVELS) {
      if (level === "one-line" && first.role === "opener" && view.room < FAIR_ROOM) break;
      const cut = fill(job, { start, level });
      if (cut === "no-room") continue;
      if (cut !== "wait" && level !== "all" && lostContext(start)) {
        cut.warnings.push("context-dropped");
      }
      return cut;
    }
    return "no-room";
  };
}

interface Job {
  view: View;
  scanner: Scanner;
  reading: Reading;
}

function lostContext({ line, details }: Start): boolean {
  return line.role !== "text" || line.containers.length > 0 || details !== undefined;
}

/** Passes over what a part should not start with: blank lines, and a closer already written. */
function passGap({ view, scanner, reading }: Job, place: Place, first: Line): Cut | undefined {
  const { text } = view;
  const pass = (used: number, after: Place): Cut => {
    return { text: "", used, warnings: [], next: markdownCutter(reading, after) };
  };
  if (place.line === BEGINNING && text[0] === "\ufeff") return pass(1, place);

  let passed: Line | undefined;
  for (let line = first; isGap(line, line === first && place.midLine); line = scanner.scan(line)) {
    if (line.end === text.length && view.beyond !== "nothing") {
      if (passed) break;
      // A line with no end in sight. Its next half is enough to tell how it goes on.
      return line.closes
        ? pass(text.length, { line, midLine: true })
        : pass(text.length >> 1, place);
    }
    passed = line;
    if (line.next === text.length) break;
  }
  return passed && pass(passed.next, { line: passed, midLine: false });
}

function isGap({ role, content, end }: Line, midLine: boolean): boolean {
  if (midLine) return content >= end;
  return role === "closer" || (content >= end && role !== "mark");
}

/** Fills one part, in the frame of one level. */
function fill(job: Job, { start, level }: { start: Start; level: Level }): ReturnType<Cutter> {
  const { view, scanner, reading } = job;
  const { text, unit } = view;
  const first = start.line;
  const frame = frameAt(start, { view, level });
  const leadSize = unit.size(frame.lead);
  if (isTooLong(leadSize, view.room)) return "no-room";

  const edges = new Map<number, number>();
  const edgeFor = (added: string): number => {
    const room = view.room - leadSize - unit.size(added);
    if (!edges.has(room)) edges.set(room, unit.reach(text, { from: frame.from, room }));
    return edges.get(room)!;
  };
  const desperate = level === "one-line";
  const edge = edgeFor("");
  if (
    !desperate && isCramped(start, { edge: edgeFor(frame.tail(first)), room: view.room })
  ) {
    return "no-room";
  }

  const surveyed = survey(scanner, { view, first, frame, edge, captions: reading.captions });
  if (!surveyed) return "wait";
  const { lines, final, refused } = surveyed;
  const ending = final && !desperate && finish(job, { frame, final, edgeFor });
  if (ending) return ending;
  const choice = chooseCut(
    { view, frame, lines, edgeFor, desperate },
    refused || final !== undefined,
  );
  return choice ? write(job, { start, frame, choice }) : "no-room";
}

/** Whether the context leaves too little room for the first line to be worth repeating. */
function isCramped(
  { line, midLine }: Start,
  { edge, room }: { edge: number; room: number },
): boolean {
  if (midLine && (line.role === "opener" || line.role === "closer")) return true;
  if (line.end <= edge) return false;
  return edge - (midLine ? 0 : line.content) < room / (line.role === "row" ? 10 : 40);
}

/** The last part, if all that is left fits. Only a fence is closed: the rest ends as it was written. */
function finish(
  { view: { text }, reading }: Job,
  { frame, final, edgeFor }: { frame: Frame; final: Line; edgeFor(added: string): number },
): Cut | undefined {
  const closer = openFence(final) ? closeLeaf(final) : "";
  const tail = final.next > final.end ? closer.slice(1) : closer;
  if (edgeFor(tail) < text.length) return;
  const body = text.slice(frame.from);
  return {
    text: body.trim() && frame.lead + body + tail,
    used: text.length,
    warnings: tail ? ["fence-closed"] : [],
    next: markdownCutter(reading),
  };
}

function write(
  { view: { text }, reading }: Job,
  { start, frame, choice }: { start: Start; frame: Frame; choice: Choice },
): Cut {
  const { line, inside, guarded, warnings = [] } = choice;
  const midLine = inside !== undefined;
  let body = text.slice(frame.from, inside ?? line.end);
  if (midLine && line.role !== "code") body = body.trimEnd();
  const guardAt = line.content - frame.from;
  if (guarded && guardAt < body.length) body = body.slice(0, guardAt) + GUARD + body.slice(guardAt);
  const tail = frame.tail(midLine && line.closes ? { ...line, closes: false } : line);
  return {
    text: body.trim() && frame.lead + body + tail,
    used: inside ?? line.next,
    warnings,
    next: markdownCutter(reading, { line, midLine, cells: cellsBefore(start, choice) }),
  };
}

/** How many cells of a table row are complete where it is cut. */
function cellsBefore(start: Start, { line, inside }: Choice): number {
  if (line.role !== "row" || inside === undefined) return 0;
  const written = line.source.slice(line.content, inside);
  const pipes = written.split(/(?<!\\)\|/, 1_000).length - 1;
  if (line === start.line && start.midLine) return (start.cells ?? 0) + pipes;
  return written[0] === "|" ? pipes - 1 : pipes;
}
