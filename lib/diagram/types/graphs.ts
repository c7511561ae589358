// What the types of boxes and lines share.
import type { PicturePlan } from "../picture/plan.ts";
import type { Graph, GraphEdge } from "../source/graph.ts";
import type { MermaidSection } from "./diagram_type.ts";

/** A box and its text, in the group that `parent` names, if any. */
export interface PlainNode {
  id: string;
  label: string;
  shape?: string;
  parent?: string;
}

type PlainEdge = Pick<GraphEdge, "from" | "to" | "label"> & Partial<GraphEdge>;

/** Makes a graph in which, unless they say otherwise, nodes are boxes and edges are solid arrows. */
export function plainGraph(
  { nodes, edges, groups = [] }: { nodes: PlainNode[]; edges: PlainEdge[]; groups?: PlainNode[] },
): Graph {
  const members = Map.groupBy([...nodes, ...groups], ({ parent }) => parent);
  return {
    nodes: nodes.map(({ id, label, shape = "rect" }) => ({ id, label, shape })),
    edges: edges.map((edge, index) => (
      { id: `e${index}`, line: "solid", tail: "none", head: "arrow", ...edge }
    )),
    groups: groups.map(({ id, label }) => (
      { id, label, members: (members.get(id) ?? []).map(({ id }) => id) }
    )),
  };
}

/** The settings of a picture for the types that Mermaid lays out as ranks of nodes. */
export function graphSettings({ spacing, wrapWidth }: PicturePlan): MermaidSection {
  return { nodeSpacing: spacing, rankSpacing: spacing, wrappingWidth: wrapWidth, minNodeWidth: 56 };
}

/** Joins the texts that are there. */
export function joined(texts: (string | undefined | false)[], separator = "\n"): string {
  return texts.filter(Boolean).join(separator);
}
