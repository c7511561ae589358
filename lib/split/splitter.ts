import {
  type Defect,
  type Finding,
  type Verdict,
  verdict,
  type Warning,
} from "../result/verdict.ts";
import { fits } from "../text/units.ts";
import { checkNames, checkPart } from "./checks/rules.ts";
import { CutLoop, type CutLoopOptions } from "./cut_loop.ts";
import type { Cutter } from "./cutter.ts";
import { tooManyParts, warningsFor } from "./findings.ts";
import type { SplitSettings } from "./options.ts";
import { HEADER_RESERVE, type Part, partHeader } from "./part.ts";
import { planFor } from "./plan.ts";
import { rawMarksWarning } from "./raw_marks.ts";
import { terminalCodesWarning } from "./terminal_codes.ts";

/**
 * Turns the cuts of a `CutLoop` into parts: it counts them, adds headers and checks sizes. Its
 * parts do not depend on how the input is chunked.
 *
 * After a defect it takes and gives nothing more. Parts given before that stand.
 */
export class Splitter {
  readonly #settings: SplitSettings;
  readonly #inputWarnings: Finding[];
  readonly #plan: CutLoopOptions;
  readonly #loop: CutLoop;
  #defect: Defect | undefined;
  #rawMarks: Warning | undefined;
  #terminalCodes: Warning | undefined;

  /** Parts that are cut but not given out. The last waits to learn whether another follows. */
  #held: Omit<Part, "size">[] = [];
  #count = 0;
  #givenTo = 0;

  /** The settings and the warnings come from `parseInput(splitOptionsSchema, options)`. */
  constructor(settings: SplitSettings, { warnings = [] }: { warnings?: Finding[] } = {}) {
    this.#settings = settings;
    this.#inputWarnings = warnings;
    const plan = this.#plan = planFor(settings);
    const cutter = settings.header ? leavingHeaderRoom(plan.cutter, true) : plan.cutter;
    this.#loop = new CutLoop({ ...plan, cutter });
  }

  /** Whether there is a defect, so that there is no use in pushing more. */
  get failed(): boolean {
    return this.#defect !== undefined;
  }

  /** Takes more input, and gives the parts that it makes certain. */
  push(chunk: string): Part[] {
    this.hold(chunk);
    if (this.#held.length === 0) return [];
    const followed = this.failed || !this.#plan.fences || this.#loop.hasMore;
    return this.#give(this.#held.length - (followed ? 0 : 1));
  }

  /** Takes more input and cuts it, but keeps the parts for `close`, which knows their total. */
  hold(chunk: string, last = false): void {
    if (this.failed || (chunk === "" && !last)) return;
    const { maxParts } = this.#settings;
    for (const cut of this.#loop.cuts(chunk, last)) {
      if (this.#count === maxParts) {
        this.#defect = tooManyParts(this.#plan, maxParts);
        return;
      }
      this.#held.push(cut);
      this.#count++;
    }
    this.#defect = this.#loop.defect;
  }

  /** Ends the input with this chunk, and gives the remaining parts. Their headers may name the total. */
  close(chunk = "", { withTotal = false } = {}): Part[] {
    this.hold(chunk, true);
    const last = this.#held.at(-1);
    if (last && !this.failed) last.end = this.#loop.usedTo;
    const total = withTotal ? this.#count : undefined;
    return this.#give(this.#held.length, { lone: this.#count === 1 && !this.failed, total });
  }

  /** The verdict on the parts so far, and after `close` on all of them. */
  verdict(): Verdict {
    const { to, unit } = this.#settings;
    return verdict({
      checks: checkNames(this.#plan),
      defects: this.#defect ? [this.#defect] : [],
      warnings: [
        ...this.#inputWarnings,
        ...warningsFor(this.#loop.warnings),
        ...this.#rawMarks ? [this.#rawMarks] : [],
        ...this.#terminalCodes ? [this.#terminalCodes] : [],
      ],
      environment: { to, limit: this.#plan.limit, unit },
    });
  }

  /** Finishes and checks the first few parts that are held. */
  #give(count: number, { lone, total }: { lone?: boolean; total?: number } = {}): Part[] {
    const rules = this.#plan;
    const { to, syntax, language } = this.#settings;
    const isMarkdown = syntax === "markdown" && language === undefined;
    let index = this.#count - this.#held.length;
    const parts: Part[] = [];
    for (const { text: body, start, end } of this.#held.splice(0, count)) {
      const text = this.#settings.header && !lone ? partHeader(++index, total) + body : body;
      const part = { text, size: rules.unit.size(text), start, end };
      const defect = checkPart(part, { after: this.#givenTo, rules });
      if (defect) {
        this.#defect = defect;
        this.#held = [];
        break;
      }
      this.#givenTo = end;
      if (isMarkdown) this.#rawMarks ??= rawMarksWarning(text, to);
      this.#terminalCodes ??= terminalCodesWarning(text, { isCode: language !== undefined });
      parts.push(part);
    }
    return parts;
  }
}

/** Wraps a cutter so that each part has room for a header. A lone part has none, so needs none. */
function leavingHeaderRoom(cutter: Cutter, first: boolean): Cutter {
  return (view) => {
    const whole = first && view.rest === "none" && fits(view.text, view) && cutter(view);
    const lone = typeof whole === "object" && whole.used === view.text.length;
    const cut = lone ? whole : cutter({ ...view, room: view.room - HEADER_RESERVE });
    if (typeof cut === "string") return cut;
    return { ...cut, next: leavingHeaderRoom(cut.next, first && cut.text === "") };
  };
}
