import type plugin from "@mermaid-js/diagram-railroad";
import type { DiagramType, ModelOf } from "./diagram_type.ts";

type RailroadNode = ModelOf<typeof plugin>["rules"][number]["definition"];

/** Railroad diagrams: a grammar's rules, in EBNF, ABNF, PEG or Mermaid's own notation. */
export const railroad: DiagramType<ModelOf<typeof plugin>> = {
  headers: [
    "railroad-beta",
    "railroad",
    ...["ebnf", "abnf", "peg"].flatMap((name) => [`railroad-${name}-beta`, `railroad-${name}`]),
  ],
  mermaid11: { needsBeta: true },
  contents: ({ rules }) => ({
    texts: rules.flatMap(({ name, definition }) => [name, ...textsOf(definition)]),
  }),
  maxSize: { nodes: 1000, edges: 0, nouns: ["text"] },
  keywords: "zeroormore oneormore choice 0 1",
  // A comment, and an escape in a string.
  syntax: /\(\*[^*]*\*\)|\/\*[^*]*\*\/|\\\w/g,
  titleStatement: true,
  untitled: true,
};

function textsOf(node: RailroadNode): string[] {
  if ("element" in node) return textsOf(node.element);
  if ("elements" in node) return node.elements.flatMap(textsOf);
  if ("alternatives" in node) return node.alternatives.flatMap(textsOf);
  return ["value" in node ? node.value : "name" in node ? node.name : node.text];
}
