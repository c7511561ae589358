import type { Defect } from "../result/verdict.ts";
import { fits } from "../text/units.ts";
import { CutChecker } from "./checks/cut_checker.ts";
import { failedCheck, type PartRules } from "./checks/rules.ts";
import { type Cut, type Cutter, HAS_CONTENT, type View } from "./cutter.ts";
import { limitTooSmall, type SplitWarningCode, tooMuchRepeated } from "./findings.ts";
import { Intake, type IntakeOptions } from "./intake.ts";
import type { Part } from "./part.ts";

/** What a loop runs, and on how much text at a time. `limit` is the `room` of each view. */
export interface CutLoopOptions extends PartRules, IntakeOptions {
  cutter: Cutter;
  /** The most text that the cutter is shown, in `unit`. It must be more than `limit`. */
  window: number;
}

/** The text of a cut, and the UTF-16 offsets of the input that it stands for. */
type RangedCut = Omit<Part, "size">;

// How much repeated context may add, besides half of the input's own length.
const REPEAT_ALLOWANCE = 8_000_000;

/**
 * Runs a cutter over text that arrives in chunks, and checks each cut. The cuts do not depend on
 * how the input is chunked. After a defect it must be given nothing more.
 */
export class CutLoop {
  /** Why the loop has stopped, if it has. */
  defect: Defect | undefined;
  /** The kinds of change that were made to the text so far. */
  readonly warnings: Set<SplitWarningCode>;
  /** Whether another cut is sure to come. */
  hasMore = false;
  /** How much of the input is used. It is past the last cut's `end` if white space came after. */
  usedTo = 0;

  readonly #options: CutLoopOptions;
  readonly #intake: Intake;
  readonly #checker: CutChecker;
  #cutter: Cutter;

  /** The text that is not yet cut, and where it starts in all the text that the intake gave. */
  #text = "";
  #textStart = 0;
  /** The length of `#text` at which a cut is next worth trying. */
  #nextTry = 0;

  /** Offsets in the input: the end of what was pushed, and of the last cut. */
  #pushedTo = 0;
  #cutTo = 0;
  #written = 0;

  constructor(options: CutLoopOptions) {
    this.#options = options;
    this.#intake = new Intake(options);
    this.warnings = this.#intake.warnings;
    this.#checker = new CutChecker(options);
    this.#cutter = options.cutter;
  }

  /** Takes a chunk, and makes the cuts that are now certain, one at a time. None is empty. */
  *cuts(chunk: string, last: boolean): Generator<RangedCut, void> {
    const text = this.#intake.take(chunk, last);
    this.defect = this.#intake.defect;
    this.#pushedTo += chunk.length;
    this.#text += text;
    this.hasMore ||= HAS_CONTENT.test(text);
    if (!last && this.#text.length < this.#nextTry) return;

    while (this.#text !== "" && !this.defect) {
      const cut = this.#run(last);
      if (cut === "wait") break;
      if (cut === "no-room") this.defect = limitTooSmall(this.#options, this.usedTo);
      else this.defect = this.#advance(cut);
      if (cut === "no-room" || this.defect || cut.text === "") continue;
      const start = this.#cutTo;
      this.#cutTo = this.usedTo;
      yield { text: cut.text, start, end: this.usedTo };
    }
    if (last && this.usedTo < this.#pushedTo) {
      this.defect ??= failedCheck("input-not-covered", this.usedTo);
    }
    if (this.defect) return;
    this.hasMore = HAS_CONTENT.test(this.#text);
    // A try costs as much as a part, so they are spaced out. Below the limit, the next comes a third
    // of the way to it. Above, it comes at twice the excess: for 2,000, at 2,100, 2,200 and 2,400.
    const { limit, window, unit } = this.#options;
    const size = unit.size(this.#text);
    const pause = Math.max(limit / 64, size - limit, (limit - size) / 3);
    this.#nextTry = this.#text.length + Math.min(pause, window + 1 - size);
  }

  /** Shows the cutter one window of the text. */
  #run(last: boolean): ReturnType<Cutter> {
    const { limit, window, unit } = this.#options;
    const text = this.#text;
    const shown = unit.reach(text, { from: 0, room: window });
    const rest = shown < text.length ? "past-window" : last ? "none" : "to-come";
    const view: View = { text: text.slice(0, shown), rest, room: limit, unit };
    return rest === "to-come" && fits(text, view) ? "wait" : this.#cutter(view);
  }

  /** Moves past a cut, and checks it against the text that it stands for. */
  #advance(cut: Cut): Defect | undefined {
    const source = this.#text.slice(0, cut.used);
    const defect = this.#checker.check(cut, { source, offset: this.usedTo });
    if (defect) return defect;
    this.#cutter = cut.next;
    for (const code of cut.warnings) this.warnings.add(code);
    this.#text = this.#text.slice(cut.used);
    this.#textStart += cut.used;
    // An offset inside added text overshoots, and the next one would then seem to go back.
    const offset = Math.min(this.#pushedTo, this.#intake.inputOffset(this.#textStart));
    this.usedTo = Math.max(this.usedTo, offset);
    this.#written += cut.text.length;
    const bloated = this.#written > 1.5 * this.#textStart + REPEAT_ALLOWANCE;
    return bloated ? tooMuchRepeated(this.#options) : undefined;
  }
}
