import type { Defect } from "../result/verdict.ts";
import { countLineEndings } from "../text/characters.ts";
import { Revision, type Shift } from "./chat/revision.ts";
import type { Rewriter } from "./chat/rewrite.ts";
import { isRewrittenInput } from "./checks/additions.ts";
import { failedCheck } from "./checks/rules.ts";
import { type SplitWarningCode, tooManyLines } from "./findings.ts";

// The rewriter is given this much at a time, so that its notes stay small.
const SLICE = 65_536;
// Half of a CRLF or of a surrogate pair, which must wait for the other.
const FIRST_HALF = /[\r\ud800-\udbff]/;

/** How the input is prepared for a cutter. */
export interface IntakeOptions {
  /** Without one, the cutter sees the input as it came. */
  rewriter?: Rewriter;
  /** Input with more lines than this is a defect, if it is to be rewritten. */
  maxLines?: number;
}

/** Turns chunks of input into text for a cutter, and that text's offsets back into the input's. */
export class Intake {
  readonly warnings = new Set<SplitWarningCode>();
  /** Set where the input is more than may be taken, or the rewriter has lost some of it. */
  defect: Defect | undefined;
  readonly #options: IntakeOptions;
  /** Input that the next chunk could still change, and the length and lines of all before it. */
  #held = "";
  #length = 0;
  #lines = 0;
  readonly #shifts: Shift[] = [];
  /** How many of the shifts lie before the last offset that was asked for, and their sum. */
  #passed = 0;
  #growth = 0;

  constructor(options: IntakeOptions) {
    this.#options = options;
  }

  /** The text that this chunk makes certain. */
  take(chunk: string, last: boolean): string {
    this.#shifts.splice(0, this.#passed);
    this.#passed = 0;
    let text = "";
    let at = 0;
    while (this.#options.rewriter && chunk.length - at > SLICE && !this.defect) {
      text += this.#takeSlice(chunk.slice(at, at += SLICE), false);
    }
    return this.defect ? "" : text + this.#takeSlice(chunk.slice(at), last);
  }

  /** Where an offset in the text lies in the input. Offsets must be asked for in order. */
  inputOffset(offset: number): number {
    for (let shift; (shift = this.#shifts[this.#passed]); this.#passed++) {
      const { end, by, times } = shift;
      // In the text, two backticks and U+200B are three units.
      const reached = Math.floor((offset - this.#growth - end - by) / 3) + 1;
      if (reached < times) return offset - this.#growth - by * Math.max(0, reached);
      this.#growth += by * times;
    }
    return offset - this.#growth;
  }

  #takeSlice(chunk: string, last: boolean): string {
    const { rewriter, maxLines = Infinity } = this.#options;
    const input = this.#held + chunk;
    const whole = !last && FIRST_HALF.test(chunk.slice(-1)) ? input.slice(0, -1) : input;
    this.#held = input.slice(whole.length);
    if (!rewriter) return whole;

    const notes = { offset: this.#length, shifts: this.#shifts, warnings: this.warnings };
    const revision = new Revision(whole, notes);
    const used = input.slice(0, rewriter(revision, last));
    const text = revision.finish(used.length);
    if (!isRewrittenInput(text, { input: used, edits: revision.edits })) {
      this.defect = failedCheck("input-not-covered", this.#length);
    }
    this.#held = input.slice(used.length);
    this.#length += used.length;
    this.#lines += countLineEndings(used);
    if (this.#lines > maxLines) this.defect = tooManyLines(maxLines);
    return text;
  }
}
