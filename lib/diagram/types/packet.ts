import type plugin from "@mermaid-js/diagram-packet";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { shownLabel } from "../source/label_text.ts";

/** Packet diagrams: the fields of a message, by their bits. */
export const packet: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["packet-beta", "packet"],
  contents: ({ fields }) => ({ texts: fields.map(shownLabel) }),
  titleStatement: true,
  settings: ({ spacing }) => ({ bitWidth: spacing * 0.7 }),
};
