import type { Graph, GraphEdge } from "../source/graph.ts";
import { type Diagram, titleOf } from "../source/diagram.ts";
import { DIAGRAM_TYPES } from "../types/types.ts";
import { textBlock, type TextRoom } from "./wrap_label.ts";
import type { OutlineEntry } from "../types/diagram_type.ts";

const HEADS = { none: "─", arrow: "►", circle: "●", cross: "✕" };

/**
 * Lists what a diagram holds, in rows that fit any width: each node with the edges that leave it,
 * or each message in order. Undefined for a type that has neither.
 *
 *     Build
 *       ─► Test: on push
 */
export function drawOutline(diagram: Diagram, { columns, ruler }: TextRoom): string | undefined {
  const graph = graphOf(diagram);
  const entries = graph
    ? graphEntries(graph)
    : "model" in diagram && DIAGRAM_TYPES[diagram.type].text?.outline?.(diagram.model);
  if (!entries) return undefined;
  const title = titleOf(diagram);
  const heading: OutlineEntry[] = title ? [title, ""].map((text) => ({ depth: 0, text })) : [];
  return [...heading, ...entries].flatMap(({ depth, mark, text }) => {
    const first = "  ".repeat(Math.min(depth, columns >> 2)) + (mark ? `${mark} ` : "");
    return textBlock(text, { width: columns - first.length, ruler }).rows
      .map((row, index) => `${(index === 0 ? first : " ".repeat(first.length)) + row}\n`);
  }).join("");
}

function graphEntries({ nodes, edges, groups }: Graph): OutlineEntry[] {
  const all = new Map([...nodes, ...groups].map((each) => [each.id, each]));
  const names = Map.groupBy(all.values(), ({ label }) => label.split("\n", 1)[0]!);
  /** An edge names its target by its label's first line, unless another has the same. */
  const nameOf = (id: string): string => {
    const [name] = all.get(id)!.label.split("\n", 1);
    return !name ? id : names.get(name)!.length > 1 ? `${name} (${id})` : name;
  };
  const leaving = Map.groupBy(edges.filter(({ line }) => line !== "invisible"), ({ from }) => from);
  const entries = (id: string, depth: number): OutlineEntry[] => {
    const each = all.get(id)!;
    const members = "members" in each
      ? [...all.keys()].filter((id) => each.members.includes(id))
      : undefined;
    const text = [nameOf(id), ...each.label.split("\n").slice(1)].join("\n");
    return [
      { depth, mark: members ? "▾" : "•", text },
      ...(leaving.get(id) ?? []).map((edge) => ({
        depth: depth + 1,
        mark: arrowOf(edge),
        text: nameOf(edge.to) + (edge.label && `: ${edge.label}`),
      })),
      ...(members ?? []).flatMap((member) => entries(member, depth + 1)),
    ];
  };
  const nested = new Set(groups.flatMap(({ members }) => members));
  return [...all.keys()].filter((id) => !nested.has(id)).flatMap((id) => entries(id, 0));
}

function arrowOf({ line, tail, head }: GraphEdge): string {
  const start = tail === "none" ? "" : HEADS[tail].replace("►", "◄");
  return start + (line === "dotted" ? "┄" : "─") + HEADS[head];
}

/** A diagram's boxes and lines, with its title, if its type has them. */
export function graphOf(diagram: Diagram): Graph | undefined {
  if ("graph" in diagram) return diagram.graph;
  const graph = DIAGRAM_TYPES[diagram.type].text?.graph?.(diagram.model);
  return graph && { ...graph, title: diagram.title };
}
