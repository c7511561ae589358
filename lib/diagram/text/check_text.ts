import { counted, quote } from "../../text/wording.ts";
import type { Defect, Remedy } from "../../result/verdict.ts";
import type { Ruler } from "../../text/ruler.ts";
import { COLUMNS } from "../../forms/limits.ts";
import { type Diagram, labelsOf } from "../source/diagram.ts";
import { missingArrowheads } from "./arrowheads.ts";
import { findLabels } from "./find_labels.ts";
import { toGrid } from "./grid.ts";
import { nameInvisible } from "../../text/invisible.ts";

/** The diagram that a text must show, and the width that it must fit. */
export interface ExpectedText {
  diagram: Diagram;
  columns: number;
  ruler: Ruler;
}

/** The checks that ran on a text, what they found, and its width. */
export interface TextReport {
  checks: string[];
  defects: Defect[];
  width: number;
}

const MAX_DEFECTS = 5;
const SMALLER = "A smaller diagram may do better.";

/** The defect of a diagram that text cannot show. A picture is always one of its remedies. */
export function textDefect(code: Defect["code"], message: string, ...remedies: Remedy[]): Defect {
  return { code, message, remedies: [...remedies, { option: "formats", value: ["svg"] }] };
}

/** Reads finished text: its width, then its labels, then a flowchart's arrowheads. */
export function checkText(text: string, { diagram, columns, ruler }: ExpectedText): TextReport {
  const grid = toGrid(text, ruler);
  const width = grid.reduce((widest, row) => Math.max(widest, row.columns.at(-1)!), 0);
  if (width > columns) {
    const message = `The diagram needs ${counted(width, "column")}, and has ${columns}.`;
    const defect = width <= COLUMNS.max
      ? textDefect("too-wide", message, { option: "terminalColumns", value: width })
      : textDefect("too-wide", `${message} ${SMALLER}`);
    return { checks: ["text-width"], defects: [defect], width };
  }
  const { matches, rest: cells } = findLabels(grid, labelsOf(diagram).map(nameInvisible));
  const lost = matches.filter(({ at }) => !at).slice(0, MAX_DEFECTS).map(({ label }) =>
    textDefect("label-missing", `The text does not show ${quote(label)} whole. ${SMALLER}`)
  );
  const checks = ["text-width", "text-labels"];
  if (lost.length > 0 || !("graph" in diagram)) return { checks, defects: lost, width };

  const defects = missingArrowheads(diagram.graph, { cells, matches }).slice(0, MAX_DEFECTS)
    .map(({ label, expected, seen }) => {
      const heads = `${seen} of ${counted(expected, "arrowhead")} at ${quote(label)}`;
      return textDefect("arrowhead-missing", `The text shows ${heads}. ${SMALLER}`);
    });
  return { checks: [...checks, "text-arrowheads"], defects, width };
}
