import { type Block, excused, newBlock } from "../../markdown/document/block.ts";
import { plainRun } from "../../markdown/inline/run.ts";
import { countLineEndings } from "../../text/characters.ts";
import { counted, figure } from "../../text/wording.ts";
import { isDiagramBlock } from "../adapt/diagrams.ts";
import { divide } from "../pack/divide.ts";
import { bodyOf, lengthOf } from "../pack/draft.ts";
import type { Route } from "../target.ts";

/** How many lines a gap leaves out wholly, and how many partly. */
interface Gap {
  whole: number;
  partly: number;
}

/** An item's blocks, with a note in place of each stretch that is left out. */
export interface Shortened {
  blocks: Block[];
  gaps: Gap[];
  /** How many long lines say in themselves that some of their characters are left out. */
  shortenedLines?: number;
}

/** How much of an item may stay. */
interface Allowance {
  room: number;
  route: Route;
}

// How a log ends matters more than how it starts.
const HEAD_SHARE = 0.25;
// A shorter piece of a line says nothing.
const MIN_PIECE = 40;

/** Keeps about `room` characters of some blocks: their head, and a longer tail. */
export function omitMiddle(
  blocks: readonly Block[],
  { room, route }: Allowance,
): Shortened {
  const middle = [...blocks];
  const head = takeStart(middle, { room: Math.floor(room * HEAD_SHARE), route });
  const tail = takeEnd(middle, { room: Math.ceil(room * (1 - HEAD_SHARE)), route });

  const cuts = Number(startsMidLine(middle[0])) + Number(startsMidLine(tail[0]));
  const touched = middle.reduce(
    (sum, block, at) =>
      sum + linesOf(block) + (at === 0 ? 0 : Number(block.spaced) - Number(startsMidLine(block))),
    0,
  );
  const gap = { whole: Math.max(touched - cuts, 0), partly: Math.min(cuts, touched) };
  const note = newBlock({
    folds: blocks[0]!.folds,
    kind: "paragraph",
    runs: [plainRun(`… ${noteFor(gap)} …`)],
    keepWhole: true,
    origins: middle.findLast(({ origins }) => origins?.length)?.origins,
  });
  if (tail[0]) tail[0] = { ...tail[0], spaced: true, afterGap: true, continues: undefined };
  return { blocks: [...head, excused(note), ...tail], gaps: [gap] };
}

/** Words the numbers of lines that are left out wholly and partly. */
export function noteFor({ whole, partly }: Gap): string {
  if (partly === 0) return `${counted(whole, "line")} left out`;
  if (whole === 0) return `part of ${counted(partly, "line")} left out`;
  return `${counted(whole, "line")} and part of ${figure(partly)} more left out`;
}

/** The room that a block takes, with its line ending. */
export function sizeOf(block: Block): number {
  return lengthOf(block) + 1;
}

/** Takes the head off some blocks, and leaves at least one. Only a line that would waste half is cut. */
function takeStart(blocks: Block[], { room, route }: Allowance): Block[] {
  let count = 0;
  while (count < blocks.length - 1 && sizeOf(blocks[count]!) <= room) {
    room -= sizeOf(blocks[count++]!);
  }
  const block = blocks[count]!;
  const lineEnd = bodyOf(block).lastIndexOf("\n", room - 1) + 1;
  const force = room >= MIN_PIECE && lineEnd < room / 2;
  const length = force || block.kind === "table" ? room : lineEnd;
  const divided = length > 0 && !isDiagramBlock(block) &&
    divide(block, { length, floor: length / 2, force, route });
  if (divided) return [...blocks.splice(0, count + 1, divided.rest).slice(0, -1), divided.head];
  while (blocks[count - 1]?.keepWithNext) count--;
  return blocks.splice(0, count);
}

/** The same for the tail. */
function takeEnd(blocks: Block[], { room, route }: Allowance): Block[] {
  let start = blocks.length;
  while (start > 1 && sizeOf(blocks[start - 1]!) <= room) room -= sizeOf(blocks[--start]!);
  const tail = blocks.splice(start);
  const block = blocks.at(-1)!;
  const edge = Math.max(lengthOf(block) - room, 1);
  const lineStart = bodyOf(block).indexOf("\n", edge - 1) + 1 || Infinity;
  const force = room >= MIN_PIECE && lineStart - edge > room / 2;
  const length = force || block.kind === "table" ? edge : lineStart;
  const divided = length < lengthOf(block) && !isDiagramBlock(block) &&
    divide(block, { length, floor: Math.max(length - room / 4, 0), force, route });
  if (!divided) return tail;
  blocks[start - 1] = divided.head;
  return [excused(divided.rest), ...tail];
}

function startsMidLine(block: Block | undefined): boolean {
  return block?.midLine ?? block?.continues === "";
}

/** The lines that a block would have been shown in. A divided table's header is shown elsewhere. */
function linesOf(block: Block): number {
  if (block.kind === "table") {
    return block.rows.length - Number(block.continues !== undefined || !block.origins);
  }
  return block.kind === "definition"
    ? 0
    : countLineEndings(bodyOf(block).replace(/\r?\n$/, "")) + 1;
}
