import { quote } from "../../text/wording.ts";
import type { Defect } from "../../result/verdict.ts";
import type { Graph, GraphEdge, GraphGroup, GraphNode } from "../source/graph.ts";
import { type Area, areaOf, type Point, segmentsOf } from "../inspection/geometry.ts";
import type { Picture, PicturePart, Stroke } from "./picture.ts";

/** A named area of the picture, such as a node, a label or an arrowhead. */
export interface Region {
  /** What messages call it, such as `the node "Build"`. */
  name: string;
  /** Its path in a `mermaid` request, such as `content.nodes[0]`. */
  path?: string;
  area: Area;
}

/** A node, group or edge of the graph, paired with what was drawn for it. */
export interface DrawnItem<Expected> extends Region {
  expected: Expected;
  /** Its measurements. They are empty, like the area, if it was not drawn. */
  part: PicturePart;
}

/** A drawn edge, with its line, markers and label. */
export interface DrawnEdge extends DrawnItem<GraphEdge> {
  line: Stroke | undefined;
  segments: Area[];
  markers: EdgeMarker[];
  label: DrawnItem<GraphEdge>;
}

/** An arrowhead, circle or cross. */
export interface EdgeMarker extends Region {
  strokes: Stroke[];
}

/** A flowchart's graph matched with its picture. */
export interface Scene {
  nodes: DrawnItem<GraphNode>[];
  groups: DrawnItem<GraphGroup>[];
  edges: DrawnEdge[];
  /** The titles of the diagram and of its groups. */
  titles: Region[];
  /** The titles and the edge labels. */
  captions: Region[];
  /** The parts that were drawn but are not in the graph. */
  unexpected: PicturePart[];
}

/** Pairs each node, group and edge with the part that bears its id. */
export function sceneOf(graph: Graph, { parts }: Picture): Scene {
  // Two edges can share an id (a_b → c and a → b_c), so each part is taken once, in order.
  const unclaimed = Map.groupBy(parts, ({ role, id }) => `${role} ${id}`);
  const claim = (role: PicturePart["role"], id: string): { part: PicturePart; area: Area } => {
    const part = unclaimed.get(`${role} ${id}`)?.shift() ??
      { role, id, classes: [], strokes: [], lines: [] };
    const outline = part.strokes.flatMap(({ points }) => points);
    return { part, area: areaOf([...outline, ...textCorners(part)]) };
  };
  const names = new Map(
    [...graph.nodes, ...graph.groups].map(({ id, label }) => [id, quote(label || id)]),
  );

  const nodes = graph.nodes.map((expected, index) => ({
    expected,
    name: `the node ${names.get(expected.id)}`,
    path: `content.nodes[${index}]`,
    ...claim("node", expected.id),
  }));
  const groups = graph.groups.map((expected) => (
    { expected, name: `the subgraph ${names.get(expected.id)}`, ...claim("group", expected.id) }
  ));
  const edges = graph.edges.map((expected, index): DrawnEdge => {
    const name = `the edge from ${names.get(expected.from)} to ${names.get(expected.to)}`;
    const path = `content.edges[${index}]`;
    const { part, area } = claim("edge", expected.id);
    const line = part.strokes.find(({ marker }) => marker === undefined);
    const pieces = part.strokes.filter(({ marker }) => marker !== undefined);
    const markers = [...Map.groupBy(pieces, ({ marker }) => marker).values()].map((strokes) => ({
      name: `the arrowhead of ${name}`,
      path,
      strokes,
      area: areaOf(strokes.flatMap(({ points }) => points)),
    }));
    const drawnLabel = claim("edge-label", expected.label ? expected.id : "");
    const label = { expected, name: `the label ${quote(expected.label)}`, path, ...drawnLabel };
    const segments = segmentsOf(line?.points ?? []);
    return { expected, name, path, part, area, line, segments, markers, label };
  });

  const rest = [...unclaimed.values()].flat();
  const others = rest.filter(({ role }) => role === "other");
  const titled = [...groups.map(({ part }) => part), ...others];
  const titles = titled.filter(({ lines }) => lines.length > 0).map((part) => (
    { name: `the title ${quote(part.lines[0]!.text)}`, area: areaOf(textCorners(part)) }
  ));
  return {
    nodes,
    groups,
    edges,
    titles,
    captions: [...edges.map(({ label }) => label).filter(isDrawn), ...titles],
    unexpected: rest.filter(({ role }) => role !== "other"),
  };
}

/** Whether any of a region can be seen. */
export function isDrawn({ area }: Region): boolean {
  return area.corners.length > 0;
}

/** The corners of each of a part's lines of text. */
export function textCorners({ lines }: PicturePart): Point[] {
  return lines.flatMap(({ corners }) => corners);
}

/** Makes a defect about a region. `message` is worded to follow the region's name. */
export function defectIn({ name, path }: Region, { code, message }: Defect): Defect {
  return { code, message: `T${name.slice(1)} ${message}`, ...(path && { path }) };
}
