import type { TextEdit } from "../cutter.ts";
import type { SplitWarningCode } from "../findings.ts";
import { runEnd } from "../../text/characters.ts";

/**
 * A change of length: what ends at the offset `end` of the input has grown `by` this much. In a broken
 * run of backticks that happens many `times`, once for every two backticks.
 */
export interface Shift {
  end: number;
  by: number;
  times: number;
}

/** What a revision notes for the whole input, of which its own source starts at `offset`. */
interface Notes {
  offset: number;
  shifts: Shift[];
  warnings: Set<SplitWarningCode>;
}

/** A piece of the input, being edited from left to right. */
export class Revision {
  readonly source: string;
  /** What was written over fence lines, for the checks. */
  readonly edits: TextEdit[] = [];
  readonly #notes: Notes;
  /** The new text for the source up to `#copied`. */
  readonly #pieces: string[] = [];
  #copied = 0;
  /** The next three backticks, so that lines without any cost one comparison. */
  #run = -1;

  constructor(source: string, notes: Notes) {
    this.source = source;
    this.#notes = notes;
  }

  /** Writes a fence line over a range. */
  replace(start: number, end: number, text: string): void {
    if (this.source.slice(start, end) === text) return;
    const { offset, shifts, warnings } = this.#notes;
    warnings.add("fences-rewritten");
    shifts.push({ end: offset + end, by: text.length - (end - start), times: 1 });
    this.edits.push({ start, end, text });
    this.#write(start, end, text);
  }

  /** Whether there are three backticks in a range. */
  hasRun(start: number, end: number): boolean {
    if (this.#run < start) {
      const found = this.source.indexOf("```", start);
      this.#run = found < 0 ? this.source.length : found;
    }
    return this.#run + 2 <= end;
  }

  /** Puts U+200B after every second backtick of the runs in a range, but not at a run's end. */
  breakRuns(start: number, end: number): void {
    const { offset, shifts, warnings } = this.#notes;
    while (this.hasRun(start, end)) {
      const run = this.#run;
      start = Math.min(end + 1, runEnd(this.source, run));
      const pairs = (start - run - 1) >> 1;
      warnings.add("backticks-broken");
      shifts.push({ end: offset + run + 2, by: 1, times: pairs });
      this.#write(run, run + 2 * pairs, "``\u200b".repeat(pairs));
    }
  }

  /** The new text for the source up to `used`. */
  finish(used: number): string {
    this.#write(used, used, "");
    return this.#pieces.join("");
  }

  #write(start: number, end: number, text: string): void {
    this.#pieces.push(this.source.slice(this.#copied, start), text);
    this.#copied = end;
  }
}
