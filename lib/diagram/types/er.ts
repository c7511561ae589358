import type plugin from "@mermaid-js/diagram-er";
import type { Graph } from "../source/graph.ts";
import { emphasisedText, generics, labelText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { joined, plainGraph } from "./graphs.ts";
import { erLabels, erRepairs } from "./repairs/er.ts";

type ErModel = ModelOf<typeof plugin>;
type EntityAttribute = ErModel["entities"][number]["attributes"][number];

const COUNTS: Record<string, string> = { zeroOrOne: "0..1", zeroOrMore: "0..*", oneOrMore: "1..*" };

/** Entity relationship diagrams: entities, their attributes and their relationships. */
export const er: DiagramType<ErModel> = {
  headers: ["erDiagram"],
  contents: ({ entities, relationships, subgraphs }) => ({
    nodes: entities.length,
    edges: relationships.length,
    texts: [
      ...entities.flatMap(({ name, alias, attributes }) => [
        emphasisedText(alias || name),
        ...attributes.flatMap(attributeTexts),
      ]),
      ...relationships.map(({ label }) => emphasisedText(label)),
      ...subgraphs.map(({ title }) => emphasisedText(title)),
    ],
  }),
  keywords: "subgraph end one only zero or more many to optionally o u 0 1",
  markdownLabels: true,
  repairs: erRepairs,
  settings: ({ spacing }) => ({
    nodeSpacing: spacing * 1.5,
    rankSpacing: spacing * 2,
    entityPadding: 8,
    diagramPadding: 10,
    minEntityHeight: 44,
    fontSize: 14,
  }),
  text: { labels: erLabels, turns: true, graph: erGraph, settings: (lengths) => lengths },
};

/** The entities of an entity relationship diagram, and its relationships with their cardinality. */
function erGraph({ entities, relationships, subgraphs }: ErModel): Graph {
  const count = ({ cardinality }: { cardinality: string }): string => COUNTS[cardinality] ?? "1";
  const parentOf = (id: string): string | undefined =>
    subgraphs.find(({ members }) => members.includes(id))?.name;
  return plainGraph({
    nodes: entities.map(({ name, alias, attributes }) => ({
      id: name,
      parent: parentOf(name),
      label: joined([
        emphasisedText(alias || name),
        ...attributes.map((each) => joined(attributeTexts(each), " ")),
      ]),
    })),
    edges: relationships.map(({ from, to, label, identifying }) => ({
      from: from.name,
      to: to.name,
      label: joined([emphasisedText(label), `(${count(from)} to ${count(to)})`], " "),
      line: identifying ? "solid" : "dotted",
    })),
    groups: subgraphs.map(({ name, title }) => (
      { id: name, label: emphasisedText(title), parent: parentOf(name) }
    )),
  });
}

function attributeTexts({ type, name, keys, comment }: EntityAttribute): string[] {
  const shownType = labelText(generics(type)).trim();
  return [shownType, labelText(name), keys.join(","), emphasisedText(comment)];
}
