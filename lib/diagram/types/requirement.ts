import type plugin from "@mermaid-js/diagram-requirement";
import { emphasisedText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { quotedIf, rewriteLabels } from "./repairs/line_labels.ts";

/** Requirement diagrams: requirements, and the elements that satisfy or verify them. */
export const requirement: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["requirementDiagram", "requirement"],
  contents: ({ requirements, elements, relations }) => ({
    nodes: requirements.length + elements.length,
    edges: relations.length,
    texts: [
      ...requirements.flatMap(({ name, requirementId, text }) => [name, requirementId, text]),
      ...elements.flatMap(({ name, type, docRef }) => [name, type, docRef]),
      ...relations.map(({ kind }) => kind),
    ].map(emphasisedText),
  }),
  // The kind of a box, and the name of a field.
  syntax: /^[ \t]*(?:\w*requirement|designConstraint|element)\b|^[ \t]*\w+[ \t]*:/gim,
  markdownLabels: true,
  repairs: {
    escapeLabels: rewriteLabels([
      /^(?:id|text|type|docref) *: *(.*)/di,
      /^(?:\w*requirement|designConstraint|element) +(.*?)(?::::[\w,]+)? *\{$/di,
      /^(.*?) +<?- *\w+ *->? +(.*)/d,
    ], quotedIf(/^\W|[-:,{<>=]/)),
  },
};
