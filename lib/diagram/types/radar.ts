import type plugin from "@mermaid-js/diagram-radar";
import { counted, quote } from "../../text/wording.ts";
import { isAt } from "../chart/datum.ts";
import type { Point } from "../inspection/geometry.ts";
import { insertion } from "../source/pieces.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { shownLabel } from "../source/label_text.ts";

type RadarModel = ModelOf<typeof plugin>;

/** Radar charts: curves over axes that share a centre. */
export const radar: DiagramType<RadarModel> = {
  headers: ["radar-beta", "radar"],
  mermaid11: { needsBeta: true },
  contents: ({ axes, curves, options }) => ({
    nodes: axes.length + curves.length,
    texts: [...axes, ...options.showLegend ? curves : []].map(shownLabel),
  }),
  keywords: "axis curve showlegend true false ticks max min graticule",
  titleStatement: true,
  lostLabels: ({ axes, curves }) =>
    curves.filter(({ entries }) => entries.length !== axes.length).map(({ label, entries }) => ({
      code: "content-lost",
      message:
        `${quote(label)} has ${counted(entries.length, "value")}, so Mermaid would not draw it. ` +
        `Give it ${axes.length}, one for each axis.`,
    })),
  series: "solid",
  keptSettings: /^themeVariables\.cScale\d+$/,
  // Mermaid draws a value that is out of range at the end of its axis.
  corrections(model, source) {
    const [min, max] = rangeOf(model);
    return [insertion(source.length, `\nmin ${min}\nmax ${max}`)];
  },
  data(model, { shapes }) {
    const [min, max] = rangeOf(model);
    const placeOf = (value: number, axis: { name: string } | undefined): Point => {
      const [[x0, y0] = [NaN, NaN], [x1, y1] = [NaN, NaN]] =
        shapes.get(`axis:${axis?.name}`)?.[0]?.points ?? [];
      const share = (value - min) / (max - min);
      return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
    };
    return model.curves.filter(({ entries }) => entries.some(({ value }) => value > min)).map((
      { name, label, entries },
    ) => ({
      id: `curve:${name}`,
      name: quote(label),
      fits: ({ points }) =>
        entries.every(({ value }, index) =>
          points.some((point) => isAt(point, placeOf(value, model.axes[index])))
        ),
    }));
  },
  settings: ({ spacing }) => ({ width: 9 * spacing, height: 9 * spacing }),
};

/** The written range, widened to hold every value. */
function rangeOf({ curves, options: { min, max } }: RadarModel): [number, number] {
  const values = curves.flatMap(({ entries }) => entries.map(({ value }) => value));
  return [Math.min(min, ...values), Math.max(max ?? min, ...values)];
}
