import type { PieChart, XyChart } from "../../forms/chart.ts";
import { isLarge, type NumberFormat } from "./number_text.ts";
import { flattened } from "../source/parse.ts";

/** Nested amounts, drawn as areas. */
export interface Treemap {
  kind: "treemap";
  cells: TreemapCell[];
}

/** A leaf of a treemap, or a section, whose value is the sum of its children's. */
export interface TreemapCell {
  /** Unique in its chart. */
  id: string;
  label: string;
  value: number;
  colour?: string;
  children: TreemapCell[];
}

/**
 * A chart that is drawn here and not by Mermaid, which starts bars above zero, lays one series on
 * another, and leaves out small slices and the values of small cells. A colour is any of CSS's, or
 * a tone.
 */
export type OwnChart = (PieChart | XyChart | Treemap) & {
  format?: NumberFormat;
  /** For a reader who cannot see the picture. */
  description?: string;
};

/**
 * Whether categories are a long run of dates or numbers, which can be read from every few of them.
 * Bars can lie down to make room for their names, so it takes more of them.
 */
export function isLongRun({ categories, series }: XyChart): boolean {
  const most = series.some(({ mark }) => mark === "line") ? 12 : 40;
  return categories.length > most && categories.every((category) => /\d/.test(category));
}

/** The texts that a picture of a chart must show, title and values aside. */
export function textsOf(chart: OwnChart): string[] {
  if (chart.kind === "treemap") return flattened(chart.cells).map(({ label }) => label);
  if (chart.kind === "pie") return chart.slices.map(({ label }) => label);
  return [
    chart.xTitle ?? "",
    chart.yTitle ?? "",
    ...isLongRun(chart) ? chart.categories.slice(0, 1) : chart.categories,
    ...chart.series.flatMap(({ name = "", notes = [] }) => [name, ...notes]),
  ].filter(Boolean);
}

/** Makes all of a chart's numbers group their digits, if any does. */
export function withEvenGrouping(chart: OwnChart): OwnChart {
  const values = chart.kind === "xy"
    ? chart.series.flatMap(({ values }) => values)
    : (chart.kind === "pie" ? chart.slices : chart.cells).map(({ value }) => value);
  return { ...chart, format: { ...chart.format, grouped: values.some(isLarge) } };
}
