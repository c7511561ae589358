import type plugin from "@mermaid-js/diagram-c4";
import { labelText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";

/** C4 diagrams, in Mermaid's own syntax. */
export const c4Beta: DiagramType<Extract<ModelOf<typeof plugin>, { legend: boolean }>> = {
  headers: ["c4-beta"],
  mermaid11: { missing: true },
  contents: ({ elements, relations }) => ({
    nodes: elements.length,
    edges: relations.length,
    texts: [
      ...elements.map(({ name }) => name),
      ...[...elements, ...relations].flatMap((each) => [each.description, each.technology]),
    ].map((text) => labelText(text)),
  }),
  maxSize: { nodes: 200, edges: 200 },
  keywords: "legend on off instances",
  titleStatement: true,
  untitled: true,
};
