import type plugin from "@mermaid-js/diagram-c4";
import type { Graph } from "../source/graph.ts";
import { labelText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { joined, plainGraph, type PlainNode } from "./graphs.ts";
import { c4Repairs } from "./repairs/c4.ts";

type C4Model = Extract<ModelOf<typeof plugin>, { boundaries: unknown }>;
type C4Item = { label: string; techn?: string; descr?: string };

const ELEMENT_KINDS = ["system", "container", "component"]
  .flatMap((kind) => [kind, `${kind}_db`, `${kind}_queue`]).concat("person")
  .flatMap((kind) => [kind, `external_${kind}`]);

/** C4 diagrams, in the syntax of C4-PlantUML: people, systems, boundaries and relations. */
export const c4: DiagramType<C4Model> = {
  headers: ["C4Context", "C4Container", "C4Component", "C4Dynamic", "C4Deployment"],
  contents: ({ elements, boundaries, relations }) => ({
    nodes: elements.length + boundaries.length,
    edges: relations.length,
    texts: [...elements, ...boundaries, ...relations]
      .flatMap(({ label, techn, descr }) => [label, techn, descr])
      .map((text) => labelText(text)),
  }),
  // The name of a macro or of an argument, and a whole macro that only styles or arranges.
  syntax: /^[ \t]*(?:Update\w+.*|\w+(?=[ \t]*\())|\$\w+[ \t]*=/gm,
  outside: /,[ \t]*\$(?:link|sprite|legendSprite)[ \t]*=[ \t]*"[^"]*"/g,
  titleStatement: true,
  repairs: c4Repairs,
  text: { graph: c4Graph, asFlowchart: true },
  settings: ({ spacing, wrapWidth }) => ({
    // An element's type and description are drawn at three quarters of these sizes.
    ...Object.fromEntries(ELEMENT_KINDS.map((kind) => [`${kind}FontSize`, 16])),
    messageFontSize: 13,
    width: Math.min(300, Math.max(150, wrapWidth + 20)),
    c4ShapeInRow: Math.min(4, Math.max(2, Math.round(wrapWidth / 45))),
    c4ShapeMargin: spacing,
    c4ShapePadding: 10,
    diagramMarginX: 8,
  }),
};

/** The elements, boundaries and relations of a C4 diagram, labelled as C4 labels them. */
function c4Graph({ elements, boundaries, relations }: C4Model): Graph {
  const text = ({ label, techn, descr }: C4Item, kind?: string): string => {
    const type = joined([kind?.replaceAll("_", " "), techn], ": ");
    return labelText(joined([label, type && `[${type}]`, descr]));
  };
  const placed = (each: C4Item & { alias: string; parent: number }, kind?: string): PlainNode => (
    { id: each.alias, label: text(each, kind), parent: boundaries[each.parent]?.alias }
  );
  const shapeOf = (kind: string): string =>
    kind.endsWith("_db") ? "db" : kind.endsWith("person") ? "round" : "rect";
  const declared = new Set([...elements, ...boundaries].map(({ alias }) => alias));
  const undeclared = new Set(relations.flatMap(({ from, to }) => [from, to])).difference(declared);
  return plainGraph({
    nodes: [
      ...elements.map((each) => ({ ...placed(each, each.kind), shape: shapeOf(each.kind) })),
      ...[...undeclared].map((id) => ({ id, label: id })),
    ],
    edges: relations.map(({ kind, from, to, ...described }) => ({
      ...kind === "rel_b" ? { from: to, to: from } : { from, to },
      label: text(described),
      tail: kind === "birel" ? "arrow" : "none",
    })),
    groups: boundaries.map((each) => placed(each)),
  });
}
