import type plugin from "@mermaid-js/diagram-kanban";
import { emphasisedText } from "../source/label_text.ts";
import { escapeBrackets, ICON_STATEMENT } from "./mindmap.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";

/** Kanban boards: cards in columns. */
export const kanban: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["kanban"],
  contents: ({ items }) => ({
    nodes: items.length,
    texts: items.flatMap(({ label, ticket, assigned }) => [label, ticket, assigned])
      .map(emphasisedText),
  }),
  outside: ICON_STATEMENT,
  markdownLabels: true,
  // Its cards are written as a mind map's nodes are.
  repairs: { escapeLabels: escapeBrackets },
  untitled: true,
  series: "tinted",
  settings: ({ wrapWidth }) => ({ sectionWidth: wrapWidth }),
};
