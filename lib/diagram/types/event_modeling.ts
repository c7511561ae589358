import type plugin from "@mermaid-js/diagram-eventmodeling";
import type { DiagramType, ModelOf } from "./diagram_type.ts";

/** Event models: screens, commands and events along a timeline. */
export const eventModeling: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["eventmodeling"],
  contents: ({ frames, notes }) => ({
    nodes: frames.length,
    edges: frames.flatMap(({ sources }) => sources).length,
    texts: [
      // In `Shop.Cart`, the first part names a lane.
      ...frames.flatMap(({ name }) => name.split(".")),
      ...[...frames, ...notes].map(({ data }) => data?.text ?? ""),
    ],
  }),
  keywords: "tf timeframe rf resetframe data entity note",
  titleStatement: true,
  untitled: true,
  series: "tinted",
  settings: () => ({ padding: 8 }),
};
