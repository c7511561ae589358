import type plugin from "@mermaid-js/diagram-treeview";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText } from "../source/label_text.ts";

/** Tree views: folders and files, as an indented list. */
export const treeView: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["treeView-beta", "treeView"],
  mermaid11: { needsBeta: true },
  contents: ({ nodes }) => ({
    nodes: nodes.length,
    texts: nodes.flatMap((
      node,
    ) => [markedText(node.name, node.markdown), markedText(node.description)]),
  }),
  outside: /[ \t]icon\([^()\n]*\)/g,
  titleStatement: true,
  untitled: true,
};
