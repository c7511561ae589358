import type plugin from "@mermaid-js/diagram-pie";
import { writtenDecimals } from "../chart/number_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText, shownLabel } from "../source/label_text.ts";
import { quotedIf, rewriteLabels, TITLE } from "./repairs/line_labels.ts";

/** Pie charts: labelled shares of a whole. */
export const pie: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["pie"],
  contents: ({ sections }) => ({ texts: sections.map(shownLabel) }),
  keywords: "showdata",
  titleStatement: true,
  // `Cats: 30%` → `"Cats": 30`, and `1,200` → `1200`.
  repairs: {
    correctSyntax: [
      rewriteLabels([TITLE, /: *[\d.]+( ?%)$/d], () => ""),
      rewriteLabels(
        [TITLE, /: *([1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$/d],
        (value) => value.replaceAll(",", ""),
      ),
    ],
    escapeLabels: rewriteLabels([TITLE, /^(.*\S) *: *[\d.]+$/d], quotedIf(/^[^']/)),
  },
  keptSettings: /^themeVariables\.pie\d+$/,
  chart: ({ sections, accDescr }, { source, settings }) => ({
    kind: "pie",
    description: accDescr,
    format: { decimals: writtenDecimals(sections.map(({ value }) => value), source) },
    slices: sections.map(({ label, markdown, value }, index) => ({
      label: markedText(label, markdown),
      value,
      colour: settings[`themeVariables.pie${index + 1}`]?.toString(),
    })),
  }),
};
