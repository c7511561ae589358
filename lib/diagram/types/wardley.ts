import type plugin from "@mermaid-js/diagram-wardley";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText } from "../source/label_text.ts";

/** Wardley maps: components placed by visibility and by evolution. */
export const wardley: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["wardley-beta", "wardley"],
  mermaid11: { needsBeta: true },
  contents({ nodes, links, notes, annotations, accelerators, deaccelerators }) {
    const placed = [...nodes, ...notes, ...annotations, ...accelerators, ...deaccelerators];
    return {
      nodes: placed.length,
      edges: links.length,
      texts: [...placed, ...links].map(({ drawn }) => markedText(drawn?.text, drawn?.markdown)),
    };
  },
  keywords:
    "evolve evolution pipeline label inertia size annotation annotations accelerator deaccelerator note",
  // A coordinate, which the model holds as a percentage.
  syntax: /\d*\.\d+/g,
  titleStatement: true,
  settings: ({ spacing }) => ({ width: 20 * spacing, height: 13 * spacing, labelFontSize: 13 }),
};
