import { figure } from "../input/wording.ts";
import { type Finding, type Verdict, verdict } from "../result.ts";
import { checkNames, checkPart, covers, notCovered } from "./checks.ts";
import type { Cutter, View } from "./cutter.ts";
import {
  limitTooSmall,
  tooManyParts,
  tooMuchRepeated,
  type WarningCode,
  warningsFor,
} from "./findings.ts";
import { Intake } from "./intake.ts";
import type { SplitSettings } from "./options.ts";
import { headerReserve, type Part, partHeader } from "./part.ts";
import { type Plan, planFor } from "./plan.ts";

/** What the library's own callers may ask for, beyond the public options. */
export interface SplitterExtras {
  /** A fenced block whose first line is one of these repeats it in each part that it is cut into. */
  captions?: readonly string[];
  /** Keeps every part until `close`, so that headers can give the total. */
  withTotal?: boolean;
  /** Those from parsing the options. They lead the verdict's. */
  warnings?: Finding[];
}

// Input is taken in slices of this size, so that the rewriter's notes stay small.
const SLICE = 65_536;
// How much repeated context may add, besides half of the input's own length.
const REPEAT_ALLOWANCE = 8_000_000;
// Text that is sure to end up in a part.
const SOLID = /[^\s>`~]/;

/**
 * The one splitter. Its parts do not depend on how the input is chunked.
 *
 *     push ─ intake (dialect) ─ cutter ─ header ─ checks ─ parts
 *
 * After a defect it takes and gives nothing more. Parts given before that stand.
 */
export class Splitter {
  readonly #settings: SplitSettings;
  readonly #extras: SplitterExtras;
  readonly #plan: Plan;
  readonly #intake: Intake;
  readonly #warnings = new Set<WarningCode>();
  #cutter: Cutter;
  #defect: Finding | undefined;

  /** The input that is not yet cut, as it came and as the cutter sees it, and where each starts. */
  #input = "";
  #inputStart = 0;
  #text = "";
  #textStart = 0;
  /** The length of `#text` at which a cut is next worth trying. */
  #nextTry = 0;

  /** Parts that are cut but not given out. The last waits to learn whether another follows. */
  #drafts: Omit<Part, "size">[] = [];
  #count = 0;
  #cutTo = 0;
  #givenTo = 0;
  #written = 0;

  /** `settings` come from `parseInput(splitOptionsSchema, options)`. */
  constructor(settings: SplitSettings, extras: SplitterExtras = {}) {
    this.#settings = settings;
    this.#extras = extras;
    this.#plan = planFor(settings, extras.captions ?? []);
    this.#intake = new Intake(this.#plan.rewriter);
    this.#cutter = this.#plan.cutter;
  }

  /** Whether there is a defect, so that there is no use in pushing more. */
  get failed(): boolean {
    return this.#defect !== undefined;
  }

  /** Takes more input, and gives the parts that it makes certain. */
  push(chunk: string): Part[] {
    const slice = this.#plan.rewriter ? SLICE : chunk.length;
    if (!this.failed) this.#input += chunk;
    for (let at = 0; at < chunk.length && !this.failed; at += slice) {
      this.#text += this.#intake.take(chunk.slice(at, at + slice), false);
      if (this.#text.length >= this.#nextTry) this.#cutAll(false);
    }
    if (this.#extras.withTotal || this.#drafts.length === 0) return [];
    const followed = this.failed || !this.#plan.fences || SOLID.test(this.#text);
    return this.#give(this.#drafts.length - (followed ? 0 : 1), true);
  }

  /** Ends the input, and gives the remaining parts. */
  close(): Part[] {
    if (!this.failed) {
      this.#text += this.#intake.take("", true);
      this.#cutAll(true);
    }
    if (this.#input !== "") this.#defect ??= notCovered(this.#inputStart);
    const last = this.#drafts.at(-1);
    if (last && !this.failed) last.end = this.#inputStart;
    return this.#give(this.#drafts.length, this.#count > 1 || this.failed);
  }

  /**
   * The message now being written: the first part not yet given, as it would be if the input ended
   * here, without a header. Empty while there is nothing to show. It changes no later part.
   */
  preview(): string {
    if (this.failed) return "";
    if (this.#drafts[0]) return this.#drafts[0].text;
    let text = this.#text + this.#intake.peek();
    for (let cutter = this.#cutter; text !== "";) {
      const cut = this.#cut(cutter, text, true);
      if (typeof cut === "string") break;
      if (cut.text) return cut.text;
      [cutter, text] = [cut.next, text.slice(cut.used)];
    }
    return "";
  }

  /** The verdict on the parts so far, and after `close` on all of them. */
  verdict(): Verdict {
    const { to, unit } = this.#settings;
    const done = warningsFor(new Set([...this.#intake.warnings, ...this.#warnings]));
    return verdict({
      checks: checkNames(this.#plan),
      defects: this.#defect ? [this.#defect] : [],
      warnings: [...this.#extras.warnings ?? [], ...done],
      environment: { to, limit: this.#plan.limit, unit },
    });
  }

  #cutAll(ended: boolean): void {
    const { maxParts } = this.#settings;
    while (this.#text !== "" && !this.failed) {
      const cut = this.#cut(this.#cutter, this.#text, ended);
      if (cut === "wait") break;
      if (cut === "no-room") this.#defect = limitTooSmall(this.#limit(), this.#inputStart);
      else if (cut.text && this.#count === maxParts) {
        this.#defect = tooManyParts(this.#limit(), maxParts);
      } else {
        this.#cutter = cut.next;
        for (const code of cut.warnings) this.#warnings.add(code);
        this.#advance(cut.text, cut.used);
      }
    }
    // A try costs as much as a part, so tiny chunks must not each cause one.
    this.#nextTry = this.#text.length + Math.ceil(this.#plan.limit / 64);
  }

  #cut(cutter: Cutter, text: string, ended: boolean): ReturnType<Cutter> {
    const { limit, window, unit } = this.#plan;
    const { header, maxParts } = this.#settings;
    const shown = unit.reach(text, { from: 0, room: window });
    const beyond = shown < text.length ? "hidden" : ended ? "nothing" : "unknown";
    const view: View = { text: text.slice(0, shown), beyond, room: limit, unit };
    // One more character must be known, to tell whether the last that fits ends a grapheme.
    if (beyond === "unknown" && unit.reach(text, { from: 0, room: limit }) === shown) return "wait";
    if (!header) return cutter(view);

    // A lone part has no header, so it may use the header's room.
    if (this.#count === 0 && beyond === "nothing") {
      const cut = cutter(view);
      if (typeof cut === "object" && cut.used === shown && unit.size(text) <= limit) return cut;
    }
    return cutter({ ...view, room: limit - headerReserve(maxParts) });
  }

  /** Moves past a cut, and checks that its part holds the input that it stands for. */
  #advance(text: string, used: number): void {
    this.#text = this.#text.slice(used);
    this.#textStart += used;
    const length = this.#intake.inputOffset(this.#textStart) - this.#inputStart;
    const source = this.#input.slice(0, length);
    if (!covers(text, source, this.#plan)) this.#defect = notCovered(this.#inputStart);
    this.#input = this.#input.slice(length);
    this.#inputStart += source.length;
    this.#written += text.length;
    if (this.#written > 1.5 * this.#textStart + REPEAT_ALLOWANCE) {
      this.#defect = tooMuchRepeated(this.#limit());
    }
    if (text === "" || this.failed) return;
    this.#drafts.push({ text, start: this.#cutTo, end: this.#inputStart });
    this.#cutTo = this.#inputStart;
    this.#count++;
  }

  /** Finishes and checks the first few drafts. */
  #give(count: number, several: boolean): Part[] {
    const rules = this.#plan;
    const total = this.#extras.withTotal ? this.#count : undefined;
    let index = this.#count - this.#drafts.length;
    const parts: Part[] = [];
    for (const { text: body, start, end } of this.#drafts.splice(0, count)) {
      const text = this.#settings.header && several ? partHeader(++index, total) + body : body;
      const part = { text, size: rules.unit.size(text), start, end };
      const defect = checkPart(part, { after: this.#givenTo, rules });
      if (defect) {
        this.#defect = defect;
        this.#drafts = [];
        break;
      }
      this.#givenTo = end;
      parts.push(part);
    }
    return parts;
  }

  #limit(): string {
    return `${figure(this.#plan.limit)} ${this.#plan.unit.name}`;
  }
}
