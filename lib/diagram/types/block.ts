import type plugin from "@mermaid-js/diagram-block";
import { flattened } from "../source/parse.ts";
import { change, pieceAt, statementLines } from "../source/pieces.ts";
import type { SourcePiece } from "../source/edited_source.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { readShape } from "./repairs/flowchart_shape.ts";
import { shownLabel } from "../source/label_text.ts";

/** Block diagrams: shapes in a grid, and the edges between them. */
export const block: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["block-beta", "block"],
  contents({ blocks, edges }) {
    const drawn = flattened(blocks).filter(({ type }) => type !== "space");
    return {
      nodes: drawn.length,
      edges: edges.length,
      texts: [...drawn, ...edges].map(shownLabel),
    };
  },
  keywords: "block columns auto space end o x",
  repairs: {
    escapeLabels: (source) =>
      change(statementLines(source).flatMap(bareLabels), (label) => `"${label}"`),
  },
  untitled: true,
  // The parser does not list these among the statements.
  syntax: /^[ \t]*(?:style|classDef|class)[ \t].*/gm,
};

/** Finds the labels that are written as in a flowchart, without the quotes that a block needs. */
function bareLabels({ start, text }: SourcePiece): SourcePiece[] {
  if (/^(?:style|classDef|class)\s/.test(text)) return [];
  const labels: SourcePiece[] = [];
  const next = /"[^"]*"?|%%.*|([\p{L}\p{N}_](?=[[({]))/gu;
  for (let found; (found = next.exec(text));) {
    if (!found[1]) continue;
    const shape = readShape(text, next.lastIndex);
    if (!shape) break;
    const { label } = shape;
    if (!label.text.includes('"')) labels.push(pieceAt(start + label.start, label.text));
    next.lastIndex = shape.end;
  }
  return labels;
}
