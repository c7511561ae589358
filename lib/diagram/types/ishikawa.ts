import type plugin from "@mermaid-js/diagram-ishikawa";
import { labelText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { flattened } from "../source/parse.ts";

/** Ishikawa, or fishbone, diagrams: an effect and the tree of its causes. */
export const ishikawa: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["ishikawa-beta", "ishikawa"],
  contents: ({ effect, causes }) => ({
    texts: (effect ? [effect, ...flattened(causes, ({ causes }) => causes)] : []).map(({ text }) =>
      labelText(text)
    ),
  }),
  untitled: true,
};
