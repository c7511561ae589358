import type plugin from "@mermaid-js/diagram-xychart";
import { counted } from "../../text/wording.ts";
import { writtenDecimals } from "../chart/number_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText } from "../source/label_text.ts";
import { change, groups, insertion, statementLines } from "../source/pieces.ts";
import type { SourcePiece } from "../source/edited_source.ts";
import { quotedIf, rewriteLabels } from "./repairs/line_labels.ts";

// Matches each colour of a list such as `#f00, rgb(0, 0, 255)`.
const LISTED_COLOUR = /[^\s,(]+(?:\([^)]*\))?/g;

// An item of a list that has commas between, without the spaces around it.
const LIST_ITEM = /"[^"]*"|[^\s,"](?:[^,"]*[^\s,"])?/g;

// A label takes punctuation only in quotes: `y-axis Cost ($) 0 --> 9` → `y-axis "Cost ($)" 0 --> 9`.
const quoteXyText = quotedIf(/[^\w .&+=*#-]/);

const quoteXyTitles = rewriteLabels(
  [/^title +(.*)/di, /^[xy]-axis +([^[]*?) *(?:\[.*|[-+.\d]{1,40} *-->.*)?$/di],
  quoteXyText,
);

const quoteCategories = rewriteLabels(
  [/^x-axis\b(?:"[^"]*"|[^["])*\[(.*)\]$/di],
  (list) => list.replace(LIST_ITEM, quoteXyText),
);

/** XY charts: bars and lines over two axes. */
export const xyChart: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["xychart-beta", "xychart"],
  contents: ({ xAxis, yAxis, plots, markdownStrings }) => ({
    nodes: plots.length,
    edges: plots.flatMap(({ values }) => values).length,
    texts: [
      xAxis.title,
      yAxis.title,
      ...xAxis.kind === "band" ? xAxis.categories : [],
      ...plots.flatMap(({ name, pointLabels = [] }) => [name, ...pointLabels]),
    ].map((text) => markedText(text, markdownStrings?.includes(text))),
  }),
  maxSize: { nodes: 50, edges: 2000, nouns: ["plot", "value"] },
  keywords: "x y axis",
  titleStatement: true,
  repairs: {
    correctSyntax: [percentSigns],
    escapeLabels: (source) => [...quoteXyTitles(source), ...quoteCategories(source)],
  },
  lostLabels({ xAxis, plots }) {
    const room = xAxis.kind === "band" ? xAxis.categories.length : Infinity;
    return plots.filter(({ values }) => values.length > room).map(({ values }) => ({
      code: "content-lost",
      message: `A plot has ${counted(values.length, "value")}, and the x-axis has room for ` +
        `${room}. Give each value a category.`,
    }));
  },
  keptSettings: /^(?:themeVariables\.xyChart\.plotColorPalette|xyChart\.chartOrientation)$/,
  chart({ xAxis, yAxis, plots, markdownStrings, accDescr, ...model }, { source, settings }) {
    const plain = (text: string): string => markedText(text, markdownStrings?.includes(text));
    const palette = String(settings["themeVariables.xyChart.plotColorPalette"] ?? "");
    const orientation = model.orientation ?? settings["xyChart.chartOrientation"];
    return {
      kind: "xy",
      description: accDescr,
      format: { decimals: writtenDecimals(plots.flatMap(({ values }) => values), source) },
      categories: xAxis.kind === "band" ? xAxis.categories.map(plain) : [],
      span: xAxis.kind === "band" ? undefined : [xAxis.min, xAxis.max],
      range: yAxis.explicit ? [yAxis.min, yAxis.max] : undefined,
      xTitle: plain(xAxis.title),
      yTitle: plain(yAxis.title),
      horizontal: orientation ? orientation === "horizontal" : undefined,
      series: plots.map(({ name, kind, values, pointLabels }, index) => ({
        name: plain(name),
        mark: kind,
        values: [...values],
        notes: pointLabels?.map(plain),
        colour: palette.match(LISTED_COLOUR)?.[index],
      })),
    };
  },
};

/** Moves the percent sign from the values, if every one has it, to the title of their axis. */
function percentSigns(source: string): SourcePiece[] {
  const lines = statementLines(source);
  const lists = groups(lines, /^(?:bar|line)\b(?:"[^"]*"|[^["])*\[(.*)\]$/di);
  const values = lists.flatMap(({ text }) => text.split(","));
  if (values.length === 0 || !values.every((value) => /\d ?% *$/.test(value))) return [];
  const edits = change(lists, (list) => list.replace(/ ?%/g, ""));
  const axis = lines.find(({ text }) => /^y-axis\b/i.test(text));
  if (!axis) return [...edits, insertion(lines.at(-1)!.end, '\ny-axis "%"')];
  const [, title = "", range = ""] =
    /^y-axis *"?(.*?)"? *([-+.\d]{1,20}%? *-->.*)?$/i.exec(axis.text) ??
      [];
  const named = title.includes("%") ? title : title ? `${title} (%)` : "%";
  return [...edits, ...change(axis, `y-axis "${named}" ${range.replaceAll("%", "")}`.trim())];
}
