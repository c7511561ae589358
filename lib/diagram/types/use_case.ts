import type plugin from "@mermaid-js/diagram-usecase";
import { graphSettings } from "./graphs.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText } from "../source/label_text.ts";

/** Use case diagrams: actors, what they do, and the system around it. */
export const useCase: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["usecase-beta", "usecase"],
  mermaid11: { missing: true },
  contents({ actors, useCases, boundaries, notes, relationships, jsonTables }) {
    const nodes = [...actors, ...useCases, ...boundaries, ...notes];
    return {
      nodes: nodes.length + jsonTables.length,
      edges: relationships.length,
      texts: [
        ...[...nodes, ...relationships].flatMap((each) => [
          markedText(each.label, each.labelType === "markdown"),
          "stereotype" in each && each.stereotype || "",
        ]),
        ...jsonTables.flatMap(({ rows }) => rows.flatMap(({ key, value }) => [key, value])),
      ],
    };
  },
  keywords: "systemboundary json actor note for end o x",
  settings: (plan) => ({ ...graphSettings(plan), usecaseFontSize: 14, diagramPadding: 8 }),
};
