// The types that the files of this folder share, in the order in which a cut meets them.

import type { Details, Line } from "../../markdown/line.ts";
import type { Scanner } from "../../markdown/scanner.ts";
import type { Cut, View } from "../cutter.ts";
import type { SplitWarningCode } from "../findings.ts";

/** How the receiver reads Markdown. */
export interface MarkdownCutterOptions {
  /** Whether to read as a chat does. See `Scanner`. */
  chatRules: boolean;
  /** Whether a footnote or link definition that its part does not use is made visible, with a warning. */
  showDefinitions?: boolean;
  /** Whether `||` marks a spoiler. */
  spoilers?: boolean;
  /** Whether the receiver counts list items itself, from the first number. */
  countsItems?: boolean;
  /** Whether an earlier part has warned of a reference that was parted from its definition. */
  warnedOfReferences?: boolean;
}

/** Where a cut fell: after `line`, or inside it. */
export interface CutPosition {
  line: Line;
  midLine: boolean;
  /** In a table row that was cut, how many cells are complete. */
  cells?: number;
  /** The marks of the spans that were closed at the cut, outermost first, such as `**`. */
  marks?: readonly string[];
}

/** Where a part starts. `line` is its first line, whose beginning may be in the part before. */
export interface PartStart extends CutPosition {
  /** The `<details>` that was open before the line. */
  details: Details | undefined;
}

/** All that is needed to fill one part. */
export interface FillTask {
  view: View;
  scanner: Scanner;
  start: PartStart;
  options: MarkdownCutterOptions;
}

/** How much context a frame repeats, from all of it down to a fence's bare marker. */
export type ContextLevel = "all" | "no-details" | "brief" | "marker" | "one-line";

/** What goes round a slice of the source, so that it reads alone as it did in place. */
export interface Frame {
  lead: string;
  /** The marks of the spans that the lead reopens. */
  reopened?: string;
  /** Where the slice starts. */
  from: number;
  /** What must follow, if the slice ends in this line. */
  tail(line: Line): string;
  /** Whether a later line may join the part. Given where the lead cannot make all read right. */
  admits?(line: Line): boolean;
}

/** The lines that a cut is chosen from. */
export interface Survey {
  /**
   * Those that may fit, then the first that does not, then the last of its block. Blank lines are
   * left out, except in code, and so may lines that are far from the cut.
   */
  lines: Line[];
  /** Whether definitions are to be shown, and there may be one. If so, no line was skipped. */
  mayDefine: boolean;
  /** The last line of the input, if every line may fit. */
  final?: Line;
  /** Whether the part must end early, because the frame does not admit the next line. */
  refused?: boolean;
  /** Whether the last line's block may go on past what was scanned. */
  unfinished?: boolean;
}

/** The part being filled. */
export interface OpenPart extends FillTask, Survey {
  frame: Frame;
  /** How far the slice can reach with this text added after it. */
  edgeFor(added: string): number;
  /** Whether anything may be cut, as there is no context left to give up. */
  lastResort: boolean;
  /** The spans found so far, by the index of their block's first line. */
  spans: Map<number, InlineSpan[]>;
}

/** A code span, link, tag, emphasis, spoiler or formula, with its marks. */
export interface InlineSpan {
  start: number;
  /** Infinite if the span is taken to close beyond the text that can be seen. */
  end: number;
  /** What opens and closes it, if it can be closed at a cut and reopened. */
  mark?: string;
}

/** Where a part is to end: after `line`, or at the offset `inside` it. */
export interface CutChoice {
  line: Line;
  inside?: number;
  warnings?: SplitWarningCode[];
}

/** A cut, and where it fell. */
export type MarkdownCut = Omit<Cut, "next"> & { position: CutPosition };
