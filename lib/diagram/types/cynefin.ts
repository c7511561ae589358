import type plugin from "@mermaid-js/diagram-cynefin";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { shownLabel } from "../source/label_text.ts";

/** Cynefin diagrams: items sorted into the framework's five domains. */
export const cynefin: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["cynefin-beta", "cynefin"],
  mermaid11: { needsBeta: true },
  contents({ domains, transitions }) {
    const items = domains.flatMap(({ items }) => items);
    return {
      nodes: domains.length + items.length,
      edges: transitions.length,
      texts: [...items, ...transitions].map(shownLabel),
    };
  },
  // Five domains make twenty pairs, and the labels of one pair lie on each other.
  maxSize: { nodes: 200, edges: 40, nouns: ["item", "transition"] },
  titleStatement: true,
  colonInHeader: true,
  series: "tinted",
  settings: () => ({ padding: 8 }),
};
