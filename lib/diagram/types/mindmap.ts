import type plugin from "@mermaid-js/diagram-mindmap";
import { labelText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { entityFor } from "../../forms/mermaid/escape_label.ts";
import { change, groups, insertion, isUnder, statementLines } from "../source/pieces.ts";
import type { SourcePiece } from "../source/edited_source.ts";
import { isBalanced } from "./repairs/flowchart_shape.ts";

// An id, and a label in the brackets of a shape. A space before the bracket shows that the line
// is prose, as in `Members (720)` or `Ads [paid]`, unless it follows what can only be an id.
const SHAPES = [
  /^[^()[\]{}]*\(\((.+)\)\)$/d,
  /^[^()[\]{}]*\)\)(.+)\(\($/d,
  /^[^()[\]{}]*\{\{(.+)\}\}$/d,
  /^[^()[\]{}]*[[(](".*")[\])]$/d,
  /^[^\s()[\]{}]*\[(.+)\]$/d,
  /^(?:root|[a-z]{1,2}|[A-Z]|\w*[\d_]\w*) \[(.+)\]$/d,
  /^[^\s()[\]{}]*\((.+)\)$/d,
  /^[^\s()[\]{}]*\)(.+)\($/d,
];
const BEFORE_DATA_OR_COMMENT = /^(.*?) *@\{|^(.*[\])}]) *%%/d;
const BRACKET = /[()[\]{}]/g;

/** Matches a line such as `::icon(fa fa-book)`, which names an icon in an outside font. */
export const ICON_STATEMENT = /\n[ \t]*::icon\([^()\n]*\)/g;

/** Mind maps: a tree of ideas around its root. */
export const mindmap: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["mindmap"],
  contents: ({ nodes }) => ({
    edges: Math.max(0, nodes.length - 1),
    texts: nodes.map(({ label, markdown }) => labelText(label, markdown ? "markdown" : "emphasis")),
  }),
  outside: ICON_STATEMENT,
  markdownLabels: true,
  repairs: { correctSyntax: [underRoot], escapeLabels: escapeBrackets },
  untitled: true,
  series: "tinted",
  settings: ({ wrapWidth }) => ({ maxNodeWidth: wrapWidth, padding: 8 }),
};

/**
 * Indents the branches that stand level with a node that is called `root`. With no indentation at
 * all, the levels are lost, and nothing is done.
 */
function underRoot(source: string): SourcePiece[] {
  const [root, ...rest] = statementLines(source);
  if (!root || !/^root *[[({)]/.test(root.text)) return [];
  const isLevel = rest.some((line) => isUnder(line, root)) && !isUnder(rest[0]!, root) &&
    !rest.some((line) => isUnder(root, line));
  return isLevel ? rest.map(({ start }) => insertion(start, "  ")) : [];
}

/** Escapes brackets that are part of a node's text, which Mermaid would take for its shape. */
export function escapeBrackets(source: string): SourcePiece[] {
  let inLabel = false;
  return statementLines(source).flatMap((line) => {
    // A shape's label, or a card's data, may run over several lines.
    const wasInLabel = inLabel;
    inLabel = inLabel
      ? !/[\])}]$/.test(line.text)
      : /^\S*[[({]"[^"]*$|^\w*[[({][^\])}]*$|@\{[^}]*$/.test(line.text);
    if (wasInLabel || inLabel || line.text.startsWith("::")) return [];
    const [node = line] = groups(line, BEFORE_DATA_OR_COMMENT);
    const [label] = SHAPES.flatMap((shape) => groups(node, shape))
      .filter(({ text }) => /^"[^"]*"$/.test(text) || isBalanced(text));
    if (!label) return change(node, node.text.replace(BRACKET, entityFor));
    if (/^\s*".*"\s*$/.test(label.text) || !/[()\]}]/.test(label.text)) return [];
    return change(label, `"${label.text.replaceAll('"', entityFor)}"`);
  });
}
