import type { RepairAction, WarningCode } from "../../result/codes.ts";
import type { Defect } from "../../result/verdict.ts";
import { partitionPoint } from "../../text/partition_point.ts";

/** A range of a source, in UTF-16 offsets. */
export interface SourceRange {
  start: number;
  end: number;
}

/** A range of a source and its text. As an edit, `text` is what replaces the range. */
export interface SourcePiece extends SourceRange {
  text: string;
}

/** A statement, and the white space before it. */
export interface SourceLine extends SourcePiece {
  indent: string;
}

/** Finds the edits of one kind that a source needs. Gives none if it needs none. */
export type FindEdits = (source: string) => SourcePiece[];

/** A defect in a source. `at` is its offset in the text that was checked. */
export interface SourceDefect extends Defect {
  at?: number;
}

/** One kind of repair to a source. It counts once, however many lines it changes. */
export interface RepairKind {
  action: RepairAction;
  /** What the repair did. */
  done: string;
  /** What is wrong, for when no repair is left in the budget. */
  hint: string;
  /** It spends none of the budget. */
  free?: true;
}

/** Something that is taken out of a source, and the warning that says so. */
export interface Removal {
  code: WarningCode;
  /** What was removed, worded to follow "Removed". */
  what: string;
  reason: string;
}

/** A source and the edits made to it, so that a message can give a position in the original. */
export class EditedSource {
  text: string;
  /** The offsets in the original source that each kind of change touched, in the order made. */
  readonly changes: Map<RepairKind | Removal, number[]> = new Map();
  readonly #original: string;
  readonly #history: SourcePiece[][] = [];

  /** Drops a byte order mark and makes every line end in LF, which moves no line or column. */
  constructor(source: string) {
    this.text = this.#original = source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  }

  /** Makes the edits, and returns the offsets in the original source that they touched. */
  edit(edits: SourcePiece[]): number[] {
    const made = disjoint(edits);
    if (made.length === 0) return [];
    // A statement is removed with the line break before it, which belongs to the line above.
    const touched = made.map(({ start, end }) =>
      this.origin(start + Number(/^\n\s*\S/.test(this.text.slice(start, end))))
    );
    this.text = replaced(this.text, made);
    let shift = 0;
    this.#history.unshift(made.map(({ start, end, text }) => {
      const moved = { start: start + shift, end, text };
      shift += text.length - (end - start);
      return moved;
    }));
    return touched;
  }

  /** Makes the edits, and records them in `changes` under their kind. */
  record(kind: RepairKind | Removal, edits: SourcePiece[] = []): void {
    if (edits.length === 0) return;
    this.changes.set(kind, (this.changes.get(kind) ?? []).concat(this.edit(edits)));
  }

  /** The offset in the original source that an offset in the present text came from. */
  origin(offset: number): number {
    // Each past edit holds where its text now starts, and where the replaced text used to end.
    for (const edits of this.#history) {
      const last = partitionPoint(edits, ({ start }) => start <= offset) - 1;
      if (!edits[last]) continue;
      const after = (edit: SourcePiece | undefined, at: number): number =>
        edit ? edit.end + at - (edit.start + edit.text.length) : at;
      const { start, text } = edits[last];
      offset = offset < start + text.length
        ? after(edits[last - 1], start)
        : after(edits[last], offset);
    }
    return offset;
  }

  /** The line and column of an offset in the original source, counted from 1. */
  position(origin: number): { line: number; column: number } {
    const before = this.#original.slice(0, origin).split("\n");
    return { line: before.length, column: [...before.at(-1)!].length + 1 };
  }

  /** The distinct lines that hold these offsets in the original source. */
  lines(origins: number[]): number[] {
    const starts = [...this.#original.matchAll(/^|(?<=\n)/g)].map(({ index }) => index);
    const lines = origins.map((origin) => partitionPoint(starts, (start) => start <= origin));
    return [...new Set(lines)].sort((a, b) => a - b);
  }
}

/** Applies edits to a text. They must be in order and must not overlap. */
export function replaced(text: string, edits: SourcePiece[]): string {
  const joined = edits.map((edit, index) =>
    text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text
  );
  return joined.join("") + text.slice(edits.at(-1)?.end ?? 0);
}

/** Sorts edits, and drops each one that overlaps an earlier one. */
function disjoint(edits: SourcePiece[]): SourcePiece[] {
  let reached = 0;
  return edits.toSorted((a, b) => a.start - b.start || a.end - b.end).filter(({ start, end }) => {
    if (start < reached) return false;
    reached = end;
    return true;
  });
}
