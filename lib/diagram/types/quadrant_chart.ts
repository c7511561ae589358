import type plugin from "@mermaid-js/diagram-quadrant";
import { quote } from "../../text/wording.ts";
import { isAt } from "../chart/datum.ts";
import { areaOf, centreOf } from "../inspection/geometry.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText } from "../source/label_text.ts";
import { quotedIf, rewriteLabels, TITLE } from "./repairs/line_labels.ts";

/** Quadrant charts: labelled points on two axes. */
export const quadrantChart: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["quadrantChart"],
  contents({ quadrants, xAxis, yAxis, points }) {
    const ends = [xAxis, yAxis].flatMap((axis) => [axis?.start, axis?.end]);
    const labels = [...quadrants, ...ends, ...points.map(({ label }) => label)];
    return {
      texts: labels.flatMap((label) => label ? [markedText(label.text, label.markdown)] : []),
    };
  },
  // What opens a statement, and the style after a point.
  syntax: /^[ \t]*(?:[xy]-axis|quadrant-\d)|(?<=\d[ \t]*\]).*/gim,
  titleStatement: true,
  // `API (v2): [0.5, 1.0]` → `"API (v2)": [0.5, 1]`.
  repairs: {
    correctSyntax: [
      rewriteLabels([TITLE, /: *\[ *(?:1(\.0+)|[\d.]+) *, *(?:1(\.0+)|[\d.]+) *\]/d], () => ""),
    ],
    escapeLabels: rewriteLabels([
      /^(?:title|classDef)\s/di,
      /^[xy]-axis +(.*?)(?: *--+> *(.*))?$/di,
      /^quadrant-\d +(.*)/di,
      /^(.*?)(?::::\w+)? *: *\[ *\d/d,
    ], quotedIf(/[()[\]{}<>:@|~^]/)),
  },
  labelsPoints: true,
  data({ points }, { shapes }) {
    const quadrants = [1, 2, 3, 4].flatMap((number) => shapes.get(`quadrant-${number}`) ?? []);
    const { left, top, right, bottom } = areaOf(quadrants.flatMap(({ points }) => points));
    return points.map(({ label, x, y }) => ({
      id: label.text,
      name: quote(markedText(label.text, label.markdown)),
      isPoint: true,
      fits: (mark) =>
        isAt(centreOf(areaOf(mark.points)), [
          left + Number(x) * (right - left),
          bottom - Number(y) * (bottom - top),
        ]),
    }));
  },
  settings: ({ spacing }, { points }) => ({
    chartWidth: 15 * spacing,
    chartHeight: 11 * spacing,
    // Mermaid puts every label this far below its point's middle. A repair moves one that needs more.
    pointTextPadding: Math.min(10, Math.max(5, ...points.map(({ styles }) => styles.radius ?? 0))),
  }),
};
