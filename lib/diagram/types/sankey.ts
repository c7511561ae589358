import type plugin from "@mermaid-js/diagram-sankey";
import { GAUGES, inProportion } from "../chart/datum.ts";
import { numberText } from "../chart/number_text.ts";
import { drawBarTable } from "../text/bar_table.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText } from "../source/label_text.ts";
import { widestLine } from "./widest_line.ts";

type SankeyModel = ModelOf<typeof plugin>;

// The room beside a node that its value takes, with the node and the gaps.
const VALUE_WIDTH = 84;

/** Sankey diagrams: flows between nodes, as wide as their amounts. */
export const sankey: DiagramType<SankeyModel> = {
  headers: ["sankey-beta", "sankey"],
  contents: ({ nodes, links }) => ({
    edges: links.length,
    texts: nodes.map(({ id, markdown }) => markedText(id, markdown)),
  }),
  untitled: true,
  series: "tinted",
  keptSettings: /^sankey\.(?:prefix|suffix|showValues|nodeColors\.[^.]+)$/,
  data: ({ links }, marks) =>
    inProportion(
      links.map(({ ast, source, target, value }) => (
        { id: ast, label: `${source} → ${target}`, value }
      )),
      { marks, gauge: GAUGES.thickness },
    ),
  drawText({ nodes, links }, room) {
    const name = (id: string): string =>
      markedText(id, nodes.find((node) => node.id === id)?.markdown);
    const rows = links.map(({ source, target, value }) => (
      { names: [name(source), "→", name(target)], figures: [numberText(value)], value }
    ));
    return drawBarTable(rows, room);
  },
  // Mermaid fits any number of nodes into one size, whether or not their labels fit.
  settings({ spacing }, model) {
    const columns = columnsOf(model);
    const widths = columns.map((ids) => widestLine(ids, 14) + VALUE_WIDTH);
    // Labels point towards the middle, where two columns share a gap.
    const middle = Math.floor(columns.length / 2);
    const gap = Math.max(...widths, 0.8 * (widths[middle - 1]! + widths[middle]!));
    const rows = Math.max(...columns.map(({ length }) => length));
    return {
      width: Math.max(16 * spacing, gap * (columns.length - 1) * (0.75 + spacing / 176)),
      height: Math.max(9 * spacing, 240 + rows * (20 + spacing / 4)),
      nodePadding: 4 + spacing / 8,
    };
  },
};

/** Sorts the nodes into Mermaid's columns: each after all that flow into it, and every end last. */
function columnsOf({ nodes, links }: SankeyModel): string[][] {
  const depths = new Map(nodes.map(({ id }) => [id, 0]));
  for (let pass = 0; pass < nodes.length; pass++) {
    for (const { source, target } of links) {
      // Bounded, for a cycle, which Mermaid goes on to refuse.
      const depth = Math.min(depths.get(source)! + 1, nodes.length);
      depths.set(target, Math.max(depths.get(target)!, depth));
    }
  }
  const last = Math.max(1, ...depths.values());
  const sources = new Set(links.map(({ source }) => source));
  const columns = Map.groupBy(depths.keys(), (id) => sources.has(id) ? depths.get(id)! : last);
  return Array.from({ length: last + 1 }, (_, depth) => columns.get(depth) ?? []);
}
