// Gives each line a value. An error has one by its kind, and passes a fading share of it to the
// lines around it. So do the end of the log, and the end of each step that failed.
//
//     ok 11 - parses          0.2
//     not ok 12 - adds        1
//       expected: 4           0.9
//       actual: 5             0.8

import { bareLine } from "./classify_line.ts";
import type { LogLine } from "./log_line.ts";
import { shapeOf } from "./repeats.ts";
import type { LineKind, LineRule } from "./rules.ts";

/** A line's value, and the share of it that each further line above and below it keeps. */
type Worth = readonly [value: number, above: number, below: number];

const WORTH: Readonly<Partial<Record<LineKind, Worth>>> = {
  failure: [1, 0.5, 0.9],
  diagnostic: [1, 0.5, 0.85],
  exception: [0.9, 0.7, 0.85],
  error: [0.7, 0.65, 0.8],
  summary: [0.6, 0.6, 0.6],
  lint: [0.5, 0.6, 0.75],
  "gave-up": [0.5, 0.85, 0.4],
  hint: [0.25, 0.65, 0.75],
  warning: [0.08, 0.5, 0.7],
};

/** The kinds of line that are never kept for their own sake. */
export const TELLS_NOTHING: ReadonlySet<LineKind> = new Set(["pass", "frame", "epilogue"]);

/** The kinds of line that tools indent under the name of a file or of a suite. */
const HAS_HEADING: ReadonlySet<LineKind> = new Set(["failure", "diagnostic", "lint"]);

/** How far an error's context reaches each way. */
export const CONTEXT_LINES = 40;

/** The value of an end, and the share of it that each line further up keeps. */
const END_VALUE = 0.7;
const END_FADE = 0.87;

/** The share of its value that an error keeps outside the steps that failed. */
const OTHER_STEPS = 0.4;

const MAX_HEADING_DISTANCE = 200;

/** The frames of a stack trace that count as an error's context. */
const TOP_FRAMES = 5;

/** The indexes of a step's first and last lines. */
type StepRange = readonly [first: number, last: number];

/** Lines in the log's order, and their values so far. */
interface Ranking {
  readonly lines: readonly LogLine[];
  readonly blanks: readonly boolean[];
  readonly values: Float64Array;
}

/** A line of less value only fills the room. */
const LEAST_TELLING = 0.09;

export interface RankedLines {
  /** Lines in the order in which an excerpt should take them. */
  readonly ranked: readonly LogLine[];
  /** How many of the first of those bear on the failure. */
  readonly telling: number;
}

/** Orders the lines that are held of a log by how much they tell. */
export function rankLines(lines: readonly LogLine[]): RankedLines {
  const blanks = lines.map(({ text }) => bareLine(text) === "");
  const ranking = { lines, blanks, values: new Float64Array(lines.length) };
  const steps = failedSteps(lines);
  valueErrors(ranking, steps);
  valueEnds(ranking, steps);
  valueBlanks(ranking);
  const { values } = ranking;
  return {
    ranked: lines.keys().toArray().sort((a, b) => values[b]! - values[a]!).map((at) => lines[at]!),
    telling: values.filter((value) => value >= LEAST_TELLING).length,
  };
}

function raise({ values }: Ranking, at: number, value: number): void {
  values[at] = Math.max(values[at]!, value);
}

/**
 * An error counts much less for each repeat of it that came before, and a little less for each
 * other error of its rule. So the first error of a cascade comes first, and then the different ones.
 */
function valueErrors(ranking: Ranking, steps: readonly StepRange[]): void {
  const { lines } = ranking;
  const relevance = relevanceOf(lines, steps);
  const seen = new Map<number | LineRule, number>();
  lines.forEach(({ rule, text }, at) => {
    const worth = rule && WORTH[rule[0]];
    if (!worth) return;
    const shape = shapeOf(text);
    const [repeats, rivals] = [seen.get(shape) ?? 0, seen.get(rule) ?? 0];
    seen.set(shape, repeats + relevance[at]!);
    if (repeats === 0) seen.set(rule, rivals + relevance[at]!);
    const value = worth[0] * relevance[at]! / (1 + repeats) ** 1.5 / Math.sqrt(1 + rivals);
    raise(ranking, at, value);
    if (HAS_HEADING.has(rule[0])) valueHeading(ranking, at, value);
    valueContext(ranking, at, { step: -1, value, fade: worth[1] });
    valueContext(ranking, at, { step: 1, value, fade: worth[2] });
  });
}

/** How likely an error on each line is to have failed the job: most, just before a step failed. */
function relevanceOf(lines: readonly LogLine[], steps: readonly StepRange[]): Float64Array {
  const relevance = new Float64Array(lines.length).fill(OTHER_STEPS);
  for (const [first, last] of steps.length > 0 ? steps : [[0, lines.length - 1] as const]) {
    for (let at = first; at <= last; at++) {
      const distance = lines[last]!.number - lines[at]!.number;
      relevance[at] = 0.6 + 0.4 / (1 + distance / 200);
    }
  }
  return relevance;
}

/** ESLint names a file once, above its problems: the nearest line that is not indented. */
function valueHeading(ranking: Ranking, from: number, value: number): void {
  const { lines, blanks } = ranking;
  for (let at = from; at >= 0 && from - at < MAX_HEADING_DISTANCE && !blanks[at]; at--) {
    if (lines[from]!.number - lines[at]!.number !== from - at) return;
    if (/^\S/.test(bareLine(lines[at]!.text))) return raise(ranking, at, 0.95 * value);
  }
}

/**
 * Walks away from an error. Its context soon ends at a success, a warning, the next error of its
 * rule, another step, or deep in a stack trace.
 */
function valueContext(
  ranking: Ranking,
  from: number,
  { step, value, fade }: { step: number; value: number; fade: number },
): void {
  const { lines, blanks } = ranking;
  let frames = 0;
  for (let at = from + step; Math.abs(at - from) < CONTEXT_LINES; at += step) {
    const line = lines[at];
    if (line?.number !== lines[at - step]!.number + step) return;
    const kind = line.rule?.[0];
    if (kind === "epilogue" || blanks[at]) {
      value *= 0.95;
      continue;
    }
    const isApart = kind === "pass" || kind === "warning" || line.rule === lines[from]!.rule ||
      kind?.startsWith("step") ||
      kind === "frame" && ++frames > TOP_FRAMES;
    value *= isApart ? fade / 2 : fade;
    raise(ranking, at, value);
  }
}

/** A tool's last words are often its reason, even if no rule knows them. */
function valueEnds(ranking: Ranking, steps: readonly StepRange[]): void {
  const { lines, blanks } = ranking;
  const walkBack = ([first, last]: StepRange, value: number) => {
    for (let at = last; at >= first; at--) {
      const line = lines[at]!;
      const isRoutine = blanks[at] || line.rule && TELLS_NOTHING.has(line.rule[0]);
      raise(ranking, at, line.rule?.[0] === "pass" ? value / 8 : isRoutine ? value / 2 : value);
      value *= isRoutine ? 0.96 : END_FADE;
    }
  };
  const end = blanks.lastIndexOf(false);
  steps.forEach(([first, last], order) => {
    const value = END_VALUE / Math.sqrt(1 + order);
    walkBack([first, last], value);
    // A command that is called wrongly says so at once, and may then print a long help.
    raise(ranking, first, value / 2);
    valueContext(ranking, first, { step: 1, value: value / 2, fade: 0.7 });
  });
  // After a failed step, a CI service only cleans up.
  walkBack([0, end], steps.length > 0 ? 0.1 : END_VALUE);
  // What room is left goes to the end too, and the last line comes before all others.
  for (let at = 0; at <= end; at++) raise(ranking, at, 0.02 / (1 + (end - at) / 100));
  if (end >= 0) raise(ranking, end, 2);
}

/** A blank line is worth keeping only between two lines that are kept. */
function valueBlanks({ blanks, values }: Ranking): void {
  for (let start = 0, end = 0; start < blanks.length; start = ++end) {
    while (blanks[end]) end++;
    values.fill(0.999 * Math.min(values[start - 1] ?? 1, values[end] ?? 1), start, end);
  }
}

/**
 * Returns the steps that a CI service says have failed: the errors of a step that passed did not fail
 * the job. A single command's log has none.
 */
function failedSteps(lines: readonly LogLine[]): StepRange[] {
  const failed: StepRange[] = [];
  let starts: number[] = [];
  let afterLastStep = 0;
  lines.forEach(({ rule, text }, at) => {
    const kind = rule?.[0];
    if (kind === "step") starts.push(at);
    if (kind === "step-failed") {
      // Yarn and others print `$ command` too, so a start that the verdict quotes is the surest.
      const quoted = starts.findLast((start) =>
        text.includes(bareLine(lines[start]!.text).slice(2, 40))
      );
      failed.push([quoted ?? starts.at(-1) ?? afterLastStep, at]);
    }
    if (kind === "step-failed" || kind === "step-passed") [starts, afterLastStep] = [[], at + 1];
  });
  return failed;
}
