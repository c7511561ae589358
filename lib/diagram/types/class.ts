import type plugin from "@mermaid-js/diagram-class";
import type { Graph } from "../source/graph.ts";
import { generics, labelText, markedText, shownLabel } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { joined, plainGraph } from "./graphs.ts";
import { classLabels, classRepairs } from "./repairs/class.ts";

type ClassModel = ModelOf<typeof plugin>;
type ClassMember = ClassModel["classes"][number]["methods"][number];

// What the mark at one end of a relation says of the class at its other end.
const MEANINGS: Record<string, string> = {
  extension: "is a",
  composition: "is part of",
  aggregation: "belongs to",
  lollipop: "provides",
};

/** Class diagrams: classes, their members and their relations. */
export const classDiagram: DiagramType<ClassModel> = {
  headers: ["classDiagram", "classDiagram-v2"],
  contents: ({ classes, relations, namespaces, notes, interfaces }) => ({
    nodes: classes.length + notes.length + interfaces.length,
    edges: relations.length,
    texts: [
      ...classes.flatMap(({ label, markdown, type, annotations, attributes, methods }) => [
        markedText(label, markdown) + (type && generics(`~${labelText(type)}~`)),
        ...annotations.map((each) => labelText(each)),
        ...[...attributes, ...methods].map(memberText),
      ]),
      ...relations.flatMap(({ label, start, end }) => [label, start.multiplicity, end.multiplicity])
        .map((text) => labelText(text)),
      ...namespaces.map(shownLabel),
      ...notes.map(({ text, markdown }) => markedText(text, markdown)),
      ...interfaces.map(({ label }) => labelText(label)),
    ],
  }),
  // Writers close a namespace with `end` too, and nothing is lost when Mermaid drops it.
  keywords: "class namespace note for o end",
  declaresClasses: true,
  repairs: classRepairs,
  settings: ({ spacing }) => ({
    nodeSpacing: spacing * 1.25,
    rankSpacing: spacing * 1.25,
    padding: 8,
    hideEmptyMembersBox: true,
  }),
  text: {
    labels: classLabels,
    turns: true,
    graph: classGraph,
    settings: ({ nodeSpacing }) => ({ nodeSpacing }),
  },
};

/** The classes of a class diagram, each with its members, and its relations with their kinds. */
function classGraph({ classes, relations, namespaces, notes, interfaces }: ClassModel): Graph {
  return plainGraph({
    nodes: [
      ...classes.map(({ id, parent, label, type, annotations, attributes, methods }) => ({
        id,
        parent,
        label: joined([
          labelText(label) + (type && generics(`~${labelText(type)}~`)),
          ...annotations.map((each) => `«${labelText(each)}»`),
          ...[...attributes, ...methods].map(memberText),
          ...notes.filter((note) => note.class === id).map(({ text }) => labelText(text)),
        ]),
      })),
      ...interfaces.map(({ id, label }) => ({ id, label: labelText(label) })),
      ...notes.filter((note) => !classes.some(({ id }) => id === note.class))
        .map(({ id, text }) => ({ id, label: labelText(text) })),
    ],
    edges: relations.map(({ start, end, line, label = "" }) => {
      const [from, to] = end.type === "none" && start.type !== "none" ? [end, start] : [start, end];
      const counts = (from.multiplicity || to.multiplicity) &&
        `(${from.multiplicity ?? "?"} to ${to.multiplicity ?? "?"})`;
      const meaning = MEANINGS[to.type] && `(${MEANINGS[to.type]})`;
      return {
        from: from.id,
        to: to.id,
        label: labelText(joined([meaning, label, counts], " ")),
        line: line === "solid" ? "solid" : "dotted",
        tail: from.type === "none" ? "none" : "arrow",
        head: to.type === "none" ? "none" : "arrow",
      };
    }),
    groups: namespaces.map(({ id, label, parent }) => ({ id, label: labelText(label), parent })),
  });
}

/** A member as a reader should see it: `+find(id) : List<Item>`. */
function memberText(
  { kind, visibility, name, parameters, returnType }: ClassMember,
): string {
  // As entities, so that `List~b~` is not then taken for a tag.
  const typed = (text: string): string => generics(text, ["#lt;", "#gt;"]);
  if (kind === "attribute") return labelText(visibility + typed(name));
  const returned = returnType && ` : ${typed(returnType)}`;
  return labelText(`${visibility}${typed(name)}(${typed(parameters)})${returned}`);
}
