import { BEGINNING } from "../../markdown/line.ts";
import { Scanner } from "../../markdown/scanner.ts";
import { fits } from "../../text/units.ts";
import type { Cutter, View } from "../cutter.ts";
import { fill } from "./fill.ts";
import { contextLevelsToTry } from "./frames.ts";
import { passGap, passOpener } from "./gap.ts";
import { isUnsettled } from "./survey.ts";
import type {
  CutPosition,
  FillTask,
  MarkdownCut,
  MarkdownCutterOptions,
  PartStart,
} from "./types.ts";

type Outcome = MarkdownCut | "wait" | "no-room";

// With at least this much room, an opening line that does not fit is too long, and is sent as
// text. With less, the limit is too small, and that is reported.
const MIN_ROOM_FOR_OPENER = 40;

/** Cuts Markdown. A part is a slice of the source, in a frame that restores its context. */
export function markdownCutter(
  options: MarkdownCutterOptions,
  start: CutPosition = { line: BEGINNING, midLine: false },
): Cutter {
  return (view) => {
    const cut = cutFrom(start, view, options);
    if (typeof cut === "string") return cut;
    const { text, used, framing, warnings, position } = cut;
    const warned = warnings.includes("reference-separated");
    const next = markdownCutter(
      warned ? { ...options, warnedOfReferences: true } : options,
      position,
    );
    return { text, used, framing, warnings, next };
  };
}

function cutFrom(position: CutPosition, view: View, options: MarkdownCutterOptions): Outcome {
  const { line: before, midLine, cells } = position;
  const scanner = new Scanner(view.text, options);
  const first = midLine ? scanner.resume(before) : scanner.scan(before, 0);
  // How HTML is reopened depends on the lines below.
  const looksAhead = first.role === "html" && first.continues && view.rest === "to-come";
  if (looksAhead || isUnsettled(first, view)) return "wait";

  const marks = first.continues ? position.marks : undefined;
  const start = { line: first, midLine, cells, marks, details: before.details };
  const task = { view, scanner, start, options };
  if (before === BEGINNING && view.rest === "none" && fits(view.text, view)) {
    const whole = fill({ ...task, options: { ...options, showDefinitions: false } }, "all");
    if (typeof whole === "object" && whole.text.startsWith(view.text)) return whole;
  }
  return passGap(task, position) ?? fillBest(task);
}

/** Repeats less and less context, until there is room for some text. */
function fillBest(task: FillTask): Outcome {
  const { start, view } = task;
  for (const level of contextLevelsToTry(start, view)) {
    const opens = level === "one-line" && start.line.role === "opener";
    if (opens && view.room < MIN_ROOM_FOR_OPENER) break;
    const cut = (opens && passOpener(task)) || fill(task, level);
    if (cut === "no-room") continue;
    if (cut !== "wait" && level !== "all" && hasContext(start)) {
      cut.warnings.push("context-dropped");
    }
    return cut;
  }
  return "no-room";
}

function hasContext({ line, details, marks = [] }: PartStart): boolean {
  return line.role !== "text" || line.containers.length > 0 || details !== undefined ||
    marks.length > 0;
}
