import type plugin from "@mermaid-js/diagram-venn";
import { GAUGES, inProportion } from "../chart/datum.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText } from "../source/label_text.ts";

/** Venn diagrams: sets as circles, and what they share. */
export const venn: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["venn-beta", "venn"],
  mermaid11: { needsBeta: true },
  contents: ({ subsets, textNodes }) => ({
    nodes: subsets.filter(({ sets }) => sets.length === 1).length,
    edges: subsets.filter(({ sets }) => sets.length > 1).length,
    texts: [
      ...subsets.map(({ sets, label, markdown }) =>
        markedText(label ?? (sets.length === 1 ? sets[0] : ""), markdown)
      ),
      ...textNodes.map(({ id, label, markdown }) => markedText(label ?? id, markdown)),
    ],
  }),
  // The time to place the circles grows with the cube of their number.
  maxSize: { nodes: 24, edges: 64, nouns: ["set", "union"] },
  keywords: "set union text",
  titleStatement: true,
  series: "tinted",
  data: ({ subsets }, marks) =>
    inProportion(
      subsets.filter(({ sets }) => sets.length === 1)
        .map(({ sets: [id], label, size }) => ({ id: id!, label: label ?? id!, value: size })),
      { marks, gauge: GAUGES.area },
    ),
};
