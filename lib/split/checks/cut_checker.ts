import type { Defect } from "../../result/verdict.ts";
import type { Cut, Framing } from "../cutter.ts";
import { isEditedDraft, isLead, isTail, opensFence } from "./additions.ts";
import { type OpenBlock, readEnding } from "./read_ending.ts";
import { hasClosedFences } from "./closed_fences.ts";
import { failedCheck, type PartRules } from "./rules.ts";

const MARGIN = /^[\s>]*$/;
// The closer of a fence that a tail has closed, or an opener that each line of code will get anew.
const CLOSER = /^[\s>`~]*$/;
const OPENER = /^[\s>`~]*(?<=```|~~~)[^\s`]{1,32}\s*$/;
const LINE_ENDING = /\r\n?|\n/;

/**
 * Checks the cuts of one text, in order: `input-covered`, `closed-fences` and `table-headers`. It
 * remembers the last part, because what may be left out at a cut depends on the block that is cut.
 */
export class CutChecker {
  readonly #rules: PartRules;
  /** The last part without its tail. Empty if it lost its context, and so does not read as it did. */
  #previous = "";
  /** Whether the last part may have left the input's own closer with nothing to close. */
  #closedFence = false;
  /** What was left out since the last part's slice, with any blank lines shortened to one. */
  #gap = "\n\n";
  /** Whether the gap holds context or indentation that no part had room for. */
  #excused = false;

  constructor(rules: PartRules) {
    this.#rules = rules;
  }

  /** Checks a cut against `source`, the text that it stands for, at `offset` in the input. */
  check(cut: Cut, { source, offset }: { source: string; offset: number }): Defect | undefined {
    // Only at the start of the input is U+FEFF a byte order mark, which indentation may follow.
    const skipsMark = offset === 0 && cut.text === "" && source[0] === "\ufeff";
    const code = this.#problemWith(cut, skipsMark && this.#rules.fences ? source.slice(1) : source);
    return code && failedCheck(code, offset);
  }

  #problemWith(cut: Cut, source: string): Parameters<typeof failedCheck>[0] | undefined {
    const { text, warnings } = cut;
    const { fences } = this.#rules;
    if (!fences) return text === source ? undefined : "input-not-covered";
    this.#excused ||= warnings.includes("context-dropped");
    if (text === "") {
      this.#excused ||= warnings.includes("line-cut");
      return this.#skip(source) ? undefined : "input-not-covered";
    }

    const framing = cut.framing ?? { lead: "", from: 0, to: source.length, tail: "", edits: [] };
    const { lead, from, to, tail } = framing;
    const slice = source.slice(from, to);
    if (!this.#skip(source.slice(0, from)) || !this.#isExact(text, { source, framing })) {
      return "input-not-covered";
    }
    if (!hasClosedFences(text, fences)) return "fence-unclosed";
    const problem = this.#excused ? undefined : this.#problemAtStart(lead, slice);
    this.#previous = this.#excused ? "" : lead + slice;
    this.#closedFence = this.#excused || /```|~~~/.test(tail);
    this.#gap = source.slice(to);
    this.#excused = false;
    return problem;
  }

  /** Whether the part is its lead, its slice and its tail, and only white space follows the slice. */
  #isExact(text: string, { source, framing }: { source: string; framing: Framing }): boolean {
    const { lead, from, to, tail, edits } = framing;
    return isEditedDraft(text, { draft: lead + source.slice(from, to) + tail, edits }) &&
      isLead(lead) && isTail(tail) && source.slice(to).trim() === "";
  }

  /** Notes text that is in no part, and returns whether it may be left out. */
  #skip(text: string): boolean {
    if (text === "") return true;
    const lines = linesOf(this.#gap + text);
    const margin = lines.at(-1)!;
    const tooLong = margin.length > this.#rules.limit / 2;
    this.#excused ||= tooLong;
    this.#gap = "\n".repeat(Math.min(2, lines.length - 1)) + (tooLong ? "" : margin);
    return MARGIN.test(text) || ((this.#closedFence || this.#excused) && CLOSER.test(text)) ||
      (this.#excused && OPENER.test(text));
  }

  /** Holds the slice's first line to what it was in place: code keeps its indent, a row its header. */
  #problemAtStart(
    lead: string,
    slice: string,
  ): "input-not-covered" | "table-header-missing" | undefined {
    const lines = linesOf(this.#gap);
    const lostIndent = lines.length > 1 && /^[ \t>]+$/.test(lines.at(-1)!);
    if (opensFence(lead)) return lostIndent ? "input-not-covered" : undefined;
    // After a blank line, four columns make code, and fewer mean nothing.
    if (lines.length > 2) {
      return /^[ >]*(?:\t| {4})/.test(lines.at(-1)!) ? "input-not-covered" : undefined;
    }
    const previous = this.#previous;
    const mayBeTable = previous.includes("|") &&
      previous.includes("|", previous.lastIndexOf("\n\n"));
    if (previous === "" || (!lostIndent && !mayBeTable)) return;

    const [first = ""] = slice.split(LINE_ENDING, 1);
    const was = this.#read(previous + this.#gap + first);
    if (was.kind === "indented" && lostIndent) return "input-not-covered";
    // A new line without a pipe may be the start of some other block, cut short.
    if (was.kind !== "row" || (lines.length > 1 && !first.includes("|"))) return;
    const now = this.#read(lead + first);
    return now.kind === "row" && now.header === was.header ? undefined : "table-header-missing";
  }

  /** In chat, HTML is text, and the reader cannot judge what follows a `>>>`. */
  #read(text: string): OpenBlock {
    if (this.#rules.fences !== "chat") return readEnding(text);
    return text.includes(">>> ") ? { kind: "none" } : readEnding(text.replaceAll("<", "x"));
  }
}

function linesOf(text: string): string[] {
  return text.split(text.includes("\r") ? LINE_ENDING : "\n");
}
