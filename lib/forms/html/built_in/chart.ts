import * as z from "zod";
import { rule } from "../../../input/parse_input.ts";
import { printableLine } from "../../../input/printable.ts";
import { counted } from "../../../text/wording.ts";
import type { Chart } from "../../chart.ts";
import { HTML_LIMITS } from "../schema.ts";
import { type BuiltInElement, lineField, toneField } from "./fields.ts";
import { heading } from "./fragments.ts";
import { table } from "./table.ts";

const MAX_UNIT_LENGTH = 12;

const unitField = printableLine(MAX_UNIT_LENGTH).optional();

const seriesField = z.strictObject({
  name: lineField.optional(),
  values: z.array(z.number().nullable()).describe("One for each label. null is a gap."),
  tone: toneField,
});

const props = z.strictObject({
  title: lineField.optional(),
  type: z.enum(["bar", "line", "pie"]),
  labels: z.array(z.union([lineField, z.number()])).min(1).max(HTML_LIMITS.chartLabels)
    .describe("The categories, or a pie's slices."),
  series: z.array(seriesField).min(1).max(HTML_LIMITS.chartSeries).describe("A pie has one."),
  tones: z.array(toneField).optional().describe("For a pie: a tone for each label."),
  prefix: unitField.describe('Goes before each value, such as "$".'),
  suffix: unitField.describe('Goes after each value, such as " ms".'),
  xTitle: lineField.optional().describe("Names the labels' axis."),
  yTitle: lineField.optional().describe("Names the values' axis."),
}).check(rule(({ type, labels, series, tones, ...rest }, report) => {
  const oneEach = (list: unknown[], path: PropertyKey[]): void => {
    if (list.length === labels.length) return;
    report(path, `Has ${counted(list.length, "item")}. Give ${labels.length}, one for each label.`);
  };
  for (const [index, { name, values }] of series.entries()) {
    oneEach(values, ["series", index, "values"]);
    if (series.length > 1 && !name) report(["series", index, "name"], "Missing. Name each series.");
  }
  if (type !== "pie") {
    if (tones) report(["tones"], "Only a pie has these. Give each series its tone.");
    return;
  }
  if (tones) oneEach(tones, ["tones"]);
  if (series.length > 1) report(["series"], 'A pie has one series. For more, use the type "bar".');
  for (const axis of ["xTitle", "yTitle"] as const) {
    if (rest[axis]) report([axis], "A pie has no axes. Remove it.");
  }
  const values = series[0]?.values ?? [];
  if (values.some((value) => value === null || value < 0) || !values.some(Boolean)) {
    report(["series", 0, "values"], "A pie takes numbers of 0 or more, and not only zeros.");
  }
}));

type ChartProps = z.output<typeof props>;

/** A chart under its title. The Mermaid host draws it, and checks its marks against the data. */
export const chart: BuiltInElement<ChartProps> = {
  description: "A bar, line or pie chart of plain data, laid out at the page's width.",
  props,
  examples: [{
    title: "Orders a day",
    type: "bar",
    labels: ["Mon", "Tue", "Wed", "Thu", "Fri"],
    series: [
      { name: "This week", values: [82, 88, 91, 104, 110] },
      { name: "Last week", values: [80, 84, 85, 90, 97] },
    ],
  }, {
    type: "line",
    labels: ["09:00", "10:00", "11:00", "12:00"],
    series: [{ name: "Latency, p99", values: [184, 190, 412, 205], tone: "warning" }],
    suffix: " ms",
  }, {
    title: "Test results",
    type: "pie",
    labels: ["Passed", "Failed", "Skipped"],
    series: [{ values: [1204, 3, 17] }],
    tones: ["good", "bad", "warning"],
  }],
  render: ({ title }) => heading(title),
  chart: chartOf,
  markdown({ title, labels, series, prefix = "", suffix = "", xTitle = "", yTitle }) {
    const names = series.map(({ name }) => [name, yTitle].filter(Boolean).join(", ") || "Value");
    const cell = (value: number | null = null): string | null =>
      value === null ? null : `${value < 0 ? "-" : ""}${prefix}${Math.abs(value)}${suffix}`;
    const cellsAt = (at: number): (string | null)[] => series.map(({ values }) => cell(values[at]));
    const rows = labels.map((label, at) => [label, ...cellsAt(at)]);
    return table.markdown({ title, columns: [xTitle, ...names], rows });
  },
};

function chartOf(
  { type, labels, series, tones, prefix, suffix, xTitle, yTitle }: ChartProps,
): Chart {
  const colourOf = (tone = "neutral"): string | undefined => tone === "neutral" ? undefined : tone;
  const [categories, format] = [labels.map(String), { prefix, suffix }];
  if (type === "pie") {
    const { name, values } = series[0]!;
    const slices = categories.map((label, at) => ({
      label,
      value: values[at]!,
      colour: colourOf(tones?.[at]),
    }));
    return { kind: "pie", title: name, format, slices };
  }
  return {
    kind: "xy",
    format,
    categories,
    xTitle,
    yTitle,
    series: series.map(({ name, values, tone }) => ({
      name,
      mark: type,
      values,
      colour: colourOf(tone),
    })),
  };
}
