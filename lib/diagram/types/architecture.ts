import type plugin from "@mermaid-js/diagram-architecture";
import { emphasisedText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { change, groups, statementLines } from "../source/pieces.ts";
import type { SourcePiece } from "../source/edited_source.ts";
import { rewriteLabels } from "./repairs/line_labels.ts";

/** Puts a title in square brackets: `service a("Web")` → `service a["Web"]`. */
const bracketTitles = rewriteLabels(
  [/^(?:group|service) +[\w-]+(\("[^"]+"\))(?! *\[)/d],
  (title) => `[${title.slice(1, -1)}]`,
);

/** Architecture diagrams: services in groups, each drawn with one of Mermaid's own icons. */
export const architecture: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["architecture-beta", "architecture"],
  mermaid11: { needsBeta: true },
  contents: ({ groups, services, junctions, edges }) => ({
    nodes: groups.length + services.length + junctions.length,
    edges: edges.length,
    texts: [
      ...[...groups, ...services, ...edges].map(({ title }) => title),
      ...services.map(({ iconText }) => iconText),
    ].map(emphasisedText),
  }),
  keywords: "group service junction in align",
  repairs: { correctSyntax: [bracketTitles, missingSides] },
  titleStatement: true,
  untitled: true,
  markdownLabels: true,
  drawsIcons: true,
  settings: () => ({ padding: 24, iconSize: 56 }),
};

/**
 * Says which sides an edge meets: `a --> b` → `a:R --> L:b`. Edges at one side are drawn as one
 * line, so an edge that would share both its ends is left: it would seem to join the others.
 */
function missingSides(source: string): SourcePiece[] {
  const edges = statementLines(source).map((line) => groups(line, /^([\w-]+) +<?-->? +([\w-]+)$/d))
    .filter((ends) => ends.length > 0);
  const [leaving, entering] = [0, 1].map((at) => Map.groupBy(edges, (ends) => ends[at]!.text));
  return edges.flatMap(([from, to]) =>
    leaving!.get(from!.text)!.length > 1 && entering!.get(to!.text)!.length > 1
      ? []
      : [...change(from!, `${from!.text}:R`), ...change(to!, `L:${to!.text}`)]
  );
}
