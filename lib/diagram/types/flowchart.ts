import type plugin from "@mermaid-js/diagram-flowchart";
import { anyOf } from "../../text/patterns.ts";
import type { EdgeEnd, Graph, GraphEdge } from "../source/graph.ts";
import { SOURCE_LIMITS } from "../../forms/limits.ts";
import { quote } from "../../text/wording.ts";
import type { SourceDefect } from "../source/edited_source.ts";
import { labelText } from "../source/label_text.ts";
import { flattened, type ParsedSource } from "../source/parse.ts";
import { codeLines } from "../source/pieces.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { graphSettings } from "./graphs.ts";
import { flowchartRepairs } from "./repairs/flowchart.ts";

type FlowchartModel = ModelOf<typeof plugin>;

// An icon from Font Awesome, which would be drawn as its code. Beside text it is removed whole:
// `[fa:fa-user Customer]` → `[Customer]`. Alone it leaves its name: `[fab:fa-github]` → `[github]`.
const FONT_ICON = anyOf([
  /\bfa[bklrs]?:fa-[\w-]+(?: *<br ?\/?>| +(?![-=.&"|/\\()[\]{}\s]))/,
  /(?<=[^-=.&"|>([{\s]) fa[bklrs]?:fa-[\w-]+(?= *["|)\]}])/,
  /\bfa[bklrs]?:fa-(?=\w)/,
], "g");

/** Flowcharts: nodes, edges and subgraphs. */
export const flowchart: DiagramType<FlowchartModel> = {
  headers: ["flowchart", "graph", "flowchart-elk"],
  mermaid11: { maxEdges: 500 },
  contents: (model, source) => ({ graph: toGraph(model, source) }),
  maxSize: SOURCE_LIMITS,
  keywords: "subgraph end o x",
  outside: FONT_ICON,
  directionInHeader: true,
  repairs: flowchartRepairs,
  lostLabels,
  settings: graphSettings,
  text: { settings: (lengths) => lengths },
};

const SYMBOLS = new Set(
  ("sm-circ start small-circle f-circ junction filled-circle fr-circ stop framed-circle fork join " +
    "hourglass collate bolt com-link lightning-bolt cross-circ summary crossed-circle choice anchor")
    .split(" "),
);

const ENDS: Record<string, EdgeEnd> = { point: "arrow", circle: "circle", cross: "cross" };

/** Whether Mermaid draws this shape without its label. */
export function isSymbol(shape: string | undefined): boolean {
  return SYMBOLS.has(shape ?? "");
}

/** The graph that a parsed flowchart stands for. */
function toGraph(model: FlowchartModel, source: string): Graph {
  const groupIds = new Set(model.subgraphs.map(({ id }) => id));
  const written = /^[\w-]+[ \t]+[^\s;]/.test(codeLines(source)[0]!.text);
  return {
    ...(model.title && { title: labelText(model.title) }),
    ...(written && { direction: direction(model.direction) }),
    // The parser lists a subgraph among the nodes once a link names it.
    nodes: model.vertices.filter(({ id }) => !groupIds.has(id)).map((node) => ({
      id: node.id,
      label: isSymbol(node.type) ? "" : shown(node.text, node),
      shape: node.type ?? "rect",
    })),
    edges: model.edges.map((edge) => {
      const head = ENDS[edge.type.split("_").at(-1)!] ?? "none";
      return {
        id: edge.id,
        from: edge.start,
        to: edge.end,
        label: shown(edge.text, edge),
        line: edge.stroke === "normal" ? "solid" : edge.stroke as GraphEdge["line"],
        tail: edge.type.startsWith("double") ? head : "none",
        head,
      };
    }),
    groups: model.subgraphs.map((group) => ({
      id: group.id,
      label: shown(group.title, group),
      members: group.nodes,
      ...(group.dir && { direction: direction(group.dir) }),
    })),
  };
}

function shown(text: string, { labelType }: { labelType: string }): string {
  return labelText(text, labelType === "markdown" ? "markdown" : "plain");
}

function direction(name: string): Graph["direction"] {
  return name === "TB" ? "TD" : name as Graph["direction"];
}

/** Finds labels that a flowchart gives and Mermaid would not draw. */
function lostLabels(model: FlowchartModel, { ast }: ParsedSource): SourceDefect[] {
  const defects: SourceDefect[] = [];
  const lose = (message: string, at?: number): number =>
    defects.push({ code: "content-lost", message, at });
  const labels = new Map<string, string>();
  const mentions = new Map<string, number>();
  for (const { type, name, label, title, range } of flattened([ast])) {
    if (type === "Embed") lose("A diagram inside a diagram cannot be checked.", range.start);
    if (name === undefined) continue;
    mentions.set(name, range.start);
    const text = (label ?? title)?.text.trim() ?? (type === "Subgraph" ? name : undefined);
    if (text === undefined) continue;
    const earlier = labels.get(name) ?? text;
    labels.set(name, text);
    if (earlier !== text) lose(twoLabels(name, [earlier, text]), range.start);
  }
  for (const { id, text, type, metadata } of model.vertices) {
    if (isSymbol(type) && text !== id && text.trim() !== "") {
      const message = `The shape ${quote(type)} has no room for ${quote(text)}.`;
      lose(`${message} Choose another shape, or remove the label.`, mentions.get(id));
    }
    if (typeof metadata?.label === "string" && !metadata.label.includes(text)) {
      lose(twoLabels(id, [metadata.label, text]), mentions.get(id));
    }
    if (metadata?.view) lose(`${quote(id)} would be hidden. Remove its view.`, mentions.get(id));
  }
  for (const group of model.subgraphs) {
    if (!("metadata" in group)) continue;
    lose(`${quote(group.id)} may hide its nodes. Remove its \`@{…}\`.`, mentions.get(group.id));
  }
  return defects;
}

function twoLabels(id: string, labels: string[]): string {
  return `${quote(id)} is labelled both ${labels.map(quote).join(" and ")}, and only one would ` +
    "be drawn. Give each its own id, or keep one label.";
}
