import { change, groups, statementLines } from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";
import type { SourceRepairs } from "../diagram_type.ts";
import { rewriteLabels } from "./line_labels.ts";

/** The repairs of an architecture diagram's source: `service a("Web")` → `service a["Web"]`. */
export const architectureRepairs: SourceRepairs = {
  correctSyntax: [
    rewriteLabels(
      [/^(?:group|service) +[\w-]+(\("[^"]+"\))(?! *\[)/d],
      (title) => `[${title.slice(1, -1)}]`,
    ),
    missingSides,
  ],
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
