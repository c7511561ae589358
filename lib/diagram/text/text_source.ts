import type { Graph, GraphEdge, Turn } from "../source/graph.ts";
import type { Diagram, LabelledDiagram } from "../source/diagram.ts";
import { DIAGRAM_TYPES } from "../types/types.ts";
import { labelText } from "../source/label_text.ts";
import { bodyStart, change } from "../source/pieces.ts";
import { replaced } from "../source/edited_source.ts";
import { turnedSource } from "../source/turns.ts";
import { nameInvisible } from "../../text/invisible.ts";
import { ENTITY, entityText } from "../source/entities.ts";

/** How the source for one text drawing is written. */
interface TextSourceOptions {
  /** Absent to keep the diagram's own directions, or Mermaid's default. */
  turn?: Turn;
  /** Turns the text that a reader should see into source that needs no escaping. */
  label(text: string): string;
}

// A title on a line of its own.
const TITLE = /^[ \t]*title:?[ \t]+[^<\s-].*/gim;

const HEADS = { none: "", arrow: ">", circle: "o", cross: "x" };

// The shapes that have a look of their own in text. All others are drawn as plain boxes.
const SHAPES: [names: RegExp, open: string, close: string][] = [
  [
    /^(?:round|rounded|event|stadium|terminal|pill|ellipse|(?:double-?|dbl-)?circ(?:le)?)$/,
    "(",
    ")",
  ],
  [/^(?:diam|diamond|decision|question)$/, "{", "}"],
  [/^(?:hex|hexagon|prepare)$/, "{{", "}}"],
  [/^(?:cyl|cylinder|db|database)$/, "[(", ")]"],
  [/^(?:subroutine|subproc|subprocess|fr-rect|framed-rectangle)$/, "[[", "]]"],
];

/** The source to draw as text. It has no title, which Mermaid would not wrap. */
export function textSource(diagram: Diagram, options: TextSourceOptions): string {
  return "graph" in diagram
    ? flowchartSource(diagram.graph, options)
    : relabelled(diagram, options);
}

/** Writes a flowchart's source from its graph, so that both diagram forms are drawn alike. */
function flowchartSource(graph: Graph, { turn, label }: TextSourceOptions): string {
  const ids = new Map([...graph.nodes, ...graph.groups].map(({ id }, index) => [id, `n${index}`]));
  const quoted = (text: string): string => `"${label(text) || " "}"`;
  const flow = turn?.direction ?? graph.direction ?? "TD";
  const groups = graph.groups.map((group) => (
    { ...group, direction: group.direction && (turn?.inner ?? group.direction) }
  ));
  return [
    `flowchart ${flow}`,
    ...graph.nodes.map(({ id, label, shape }) => {
      const [, open = "[", close = "]"] = SHAPES.find(([names]) => names.test(shape)) ?? [];
      return ids.get(id) + open + quoted(label) + close;
    }),
    ...groups.flatMap(({ id, label, members, direction }) => [
      `subgraph ${ids.get(id)}[${quoted(label)}]`,
      ...direction ? [`direction ${direction}`] : [],
      ...members.flatMap((member) => ids.get(member) ?? []),
      "end",
    ]),
    ...withLoopLabelsStacked({ ...graph, groups, direction: flow }).map((edge) => {
      const text = edge.label && `|${quoted(edge.label)}|`;
      return `${ids.get(edge.from)} ${linkFor(edge)}${text} ${ids.get(edge.to)}`;
    }),
  ].join("\n");
}

/**
 * Moves the labels of all a node's loops to its first loop, with an empty row between them. In a
 * flowchart that runs sideways, Mermaid would write them on top of each other. It still does in
 * a state diagram, which then fails the check of labels.
 */
function withLoopLabelsStacked({ edges, groups, direction }: Graph): GraphEdge[] {
  const flowAt = (id: string): Graph["direction"] => {
    const group = groups.find(({ members }) => members.includes(id));
    return group ? group.direction ?? flowAt(group.id) : direction;
  };
  const loops = Map.groupBy(edges.filter(isLabelledLoop), ({ from }) => from);
  return edges.map((edge) => {
    if (!isLabelledLoop(edge) || !["LR", "RL"].includes(flowAt(edge.from)!)) return edge;
    const own = loops.get(edge.from)!;
    return { ...edge, label: edge === own[0] ? own.map(({ label }) => label).join("\n\n") : "" };
  });
}

/** An edge's line and ends, such as `-->`, `---` or `<-.->`. */
function linkFor({ line, tail, head }: GraphEdge): string {
  if (line === "invisible") return "~~~";
  const stroke = line === "thick" ? "=" : "-";
  const body = line === "dotted" ? "-.-" : stroke.repeat(head === "none" ? 3 : 2);
  return HEADS[tail].replace(">", "<") + body + HEADS[head];
}

function isLabelledLoop({ from, to, label }: GraphEdge): boolean {
  return from === to && label !== "";
}

function relabelled(
  { type, source }: LabelledDiagram,
  { turn, label }: TextSourceOptions,
): string {
  const { titleStatement, markdownLabels, text } = DIAGRAM_TYPES[type];
  const untitled = source.slice(bodyStart(source));
  const body = titleStatement ? untitled.replace(TITLE, "") : untitled;
  const markup = markdownLabels ? "emphasis" : "plain";
  const edits = change(
    text?.labels?.(body) ?? [],
    (each) => label(labelText(each, markup)) || each,
  );
  // Where Mermaid draws the labels itself, it must make room for the names of invisible characters.
  const written = nameInvisible(replaced(body, edits)).replace(
    new RegExp(ENTITY, "g"),
    (entity) => {
      const char = entityText(entity) ?? "";
      return nameInvisible(char) === char ? entity : nameInvisible(char);
    },
  );
  return turn ? turnedSource({ type, source: written }, turn) : written;
}
