import type { Artifact } from "../../result/artifact.ts";
import type { Report } from "../../result/verdict.ts";
import { plainRun, type Run } from "../inline/run.ts";

/** A quote or list item that a block stands in. */
export interface Nesting {
  /** `>`, a bullet, or a number such as `3.` */
  marker: string;
  /** Whether the block is the first in it, and so carries an item's marker. */
  opens: boolean;
  /** The columns by which Markdown indents an item's content. */
  width: number;
  /** How many lists are outside it. */
  depth: number;
  count?: ItemCount;
  /** Set if Markdown would read it otherwise as typed, so that its blocks must be written anew. */
  mended?: boolean;
}

/** How a numbered item follows those before it in its list. */
interface ItemCount {
  /** The number and the `.` or `)` that were typed. */
  typed: number;
  mark: string;
  /** False once two numbers of the list have differed. */
  allAlike?: boolean;
  /** Whether its number is not the next. */
  jumps?: boolean;
  /** Whether Markdown must be given the other mark for it, as it must after an odd number of jumps. */
  restarts: boolean;
}

/** Where a block stands. */
export interface Position {
  /** Outermost first. */
  nesting: readonly Nesting[];
  /** Whether a blank line comes before it. */
  spaced: boolean;
  /** The `details` blocks that it is inside, outermost first. */
  folds: readonly Block[];
}

/** Inline content. */
export interface Prose {
  runs: Run[];
  /** Its Markdown as typed, for a destination that takes that. Changing the runs removes it. */
  markdown?: string;
}

/** A range of whole lines of code, such as a patch's hunk. Sections nest, outer before inner. */
interface Section {
  start: number;
  end: number;
  /** The lines to repeat at the top of a message that starts inside it. */
  caption: string;
}

/** Lines to show in a fixed-width font. */
export interface Code {
  kind: "code";
  language: string;
  code: string;
  /** Their offsets are in the whole of which this is a piece. `offset` is where the piece starts. */
  sections?: readonly Section[];
  offset?: number;
}

/** What a block is, apart from where it stands. A `definition` is a link's, and is not shown. */
export type BlockContent =
  | Prose & { kind: "paragraph"; task?: "open" | "done" }
  | Prose & { kind: "heading"; level: number }
  | Prose & { kind: "details"; open: boolean }
  | { kind: "details-end" }
  | Code
  | { kind: "table"; delimiter: string; rows: Prose[][] }
  | { kind: "definition"; markdown: string }
  | { kind: "rule" };

/** The part of the caller's text that a block stands for. It starts where the last one ended. */
export interface Origin {
  end: number;
  /** Set once slices are joined: how many of the block's characters came from this one. */
  length?: number;
  /** Where the block's content starts, counted from 1. */
  line?: number;
  column?: number;
  /** What a recorded repair or omission has replaced: these texts, or all of it. */
  replaced?: readonly string[] | "all";
}

/** A block's Markdown as it was typed, with its quote and list markers. */
export interface Typed {
  /** The line ending and blank lines before it. */
  gap: string;
  text: string;
  /** What closes a fence or a comment that `text` leaves open. */
  closer?: string;
}

/** A link's or a footnote's definition, which must be in each message that uses it. */
export interface Definition {
  /** As it is written. A footnote's starts with `^`. */
  label: string;
  block(): Block;
}

/** What a block needs of the message that it goes in. */
export interface Placement {
  /** Set on a later slice of a long block: the text that joins it to the slice before. */
  continues?: string;
  /** Set on a slice, or a piece of a divided block, that is not the last. */
  unfinished?: boolean;
  /** Set on the rest of a divided block: whether it starts inside a line. */
  midLine?: boolean;
  /** Set on a block that follows an omission, and so must read as if it opened a message. */
  afterGap?: boolean;
  keepWhole?: boolean;
  keepWithNext?: boolean;
  defines?: Definition;
  uses?: readonly Definition[];
  attachments?: Artifact[];
}

/** One block of a document. Blocks form a flat list, as a chat message does. */
export type Block = Position & BlockContent & Placement & {
  origins?: readonly Origin[];
  /** Only for a destination that takes Markdown as typed, and only while the block is unchanged. */
  typed?: Typed;
  /** What was found in making it. */
  report?: Report;
  /** How many steps it has been simplified by, since it did not read back. */
  simplified?: number;
};

/** Where a block stands that is in nothing, after a blank line. */
export const TOP: Position = { nesting: [], spaced: true, folds: [] };

// Every block has every field, since objects of one shape are faster to read and to copy.
const BLANK = {
  nesting: TOP.nesting,
  spaced: true,
  folds: TOP.folds,
  kind: undefined,
  runs: undefined,
  markdown: undefined,
  task: undefined,
  level: undefined,
  open: undefined,
  language: undefined,
  code: undefined,
  sections: undefined,
  offset: undefined,
  delimiter: undefined,
  rows: undefined,
  continues: undefined,
  unfinished: undefined,
  midLine: undefined,
  afterGap: undefined,
  keepWhole: undefined,
  keepWithNext: undefined,
  defines: undefined,
  uses: undefined,
  attachments: undefined,
  origins: undefined,
  typed: undefined,
  report: undefined,
  simplified: undefined,
};

/** Returns a new block. It stands at {@link TOP}, unless it is given a position. */
export function newBlock(fields: BlockContent & Partial<Block>): Block {
  return { ...BLANK, ...fields };
}

/** Returns where a block stands. */
export function positionOf({ nesting, spaced, folds }: Position): Position {
  return { nesting, spaced, folds };
}

/** Returns where a block stands that directly follows this one, in the same quotes and items. */
export function below({ nesting, folds }: Position): Position {
  return { nesting: continued(nesting), spaced: false, folds };
}

/** Returns these quotes and items as a later block in them has them. */
export function continued(nesting: readonly Nesting[]): readonly Nesting[] {
  return nesting.map((level) => level.opens ? { ...level, opens: false } : level);
}

/** Whether a block's content is one stretch of prose. */
export function isProse(block: Block): block is Block & Prose {
  return block.kind === "paragraph" || block.kind === "heading" || block.kind === "details";
}

/** Returns the folds that are open after a block. */
export function foldsAfter(block: Block): readonly Block[] {
  if (block.kind === "details") return [...block.folds, block];
  return block.kind === "details-end" ? block.folds.slice(0, -1) : block.folds;
}

/** Returns a block whose words need not be those that were typed, since a repair accounts for them. */
export function excused(block: Block): Block {
  return { ...block, origins: block.origins?.map((origin) => ({ ...origin, replaced: "all" })) };
}

/** Returns code without the blank lines above it and the white space after it. */
export function trimCode(code: string): string {
  return code.replace(/^\s*\n/, "").trimEnd();
}

/** Returns the block with new runs, and without the Markdown that they no longer match. */
export function mapRuns(block: Block, change: (runs: Run[]) => Run[]): Block {
  const changed = ({ runs }: Prose): Prose => ({ runs: change(runs), markdown: undefined });
  if (block.kind === "table") {
    return { ...block, typed: undefined, rows: block.rows.map((row) => row.map(changed)) };
  }
  return isProse(block) ? { ...block, typed: undefined, ...changed(block) } : block;
}

/** Returns all the inline content of a block, in reading order. */
export function proseOf(block: Block): Prose[] {
  if (block.kind === "table") return block.rows.flat();
  return isProse(block) ? [block] : [];
}

/** Whether any of a block's runs passes this test. */
export function hasRun(block: Block, test: (run: Run) => boolean): boolean {
  if (block.kind === "table") return proseOf(block).some(({ runs }) => runs.some(test));
  return isProse(block) && block.runs.some(test);
}

/** Returns a table's rows as lines of prose, with a bar between two cells. */
export function rowsAsRuns(rows: readonly Prose[][]): Run[] {
  return rows.flatMap((cells) =>
    cells.flatMap(({ runs }, column) => [plainRun(column > 0 ? " | " : "\n"), ...runs])
  );
}
