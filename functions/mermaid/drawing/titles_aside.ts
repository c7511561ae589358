import type { LayoutEngine, LayoutGraph, LayoutModel } from "@mermaid-js/core/layout";

const INSET = 12;

/** Lays a graph out with a margin inside each of these groups, and puts the group's title in it. */
export function layoutWithTitlesAside(
  graph: LayoutGraph,
  { layout, ids }: { layout: LayoutEngine; ids: string[] },
): LayoutModel {
  const titleWidths = new Map<string, number>();
  const groups = graph.groups.map((group) => {
    if (!group.title || !ids.includes(group.id)) return group;
    titleWidths.set(group.id, group.title.width);
    const padding = { ...group.padding, left: group.title.width + INSET };
    return { ...group, padding, titleLadder: undefined };
  });
  const model = layout({ ...graph, groups });
  for (const [id, titleWidth] of titleWidths) {
    const { x, width, title } = model.groups.get(id)!;
    title.x = x - width / 2 + INSET + titleWidth / 2;
  }
  return model;
}
