import type plugin from "@mermaid-js/diagram-agentflow";
import { graphSettings } from "./graphs.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText } from "../source/label_text.ts";

/** Agent flows: the tasks, tools and decisions of an agent, grouped in flows. */
export const agentflow: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["agentflow", "agentflow-beta"],
  mermaid11: { missing: true },
  contents: ({ vertices, edges, flows }) => ({
    nodes: vertices.length,
    edges: edges.length,
    texts: [
      ...vertices,
      ...edges,
      ...flows.map(({ title, labelType }) => ({ text: title, labelType })),
    ]
      .map(({ text, labelType }) => markedText(text, labelType === "markdown")),
  }),
  keywords: "flow connector global end o x",
  directionInHeader: true,
  series: "tinted",
  settings: graphSettings,
};
