// Repairs of a header that names one type, or none that Mermaid has, above the statements of another.
import { entityFor } from "../../forms/mermaid/escape_label.ts";
import { typeWithHeader } from "../types/types.ts";
import {
  change,
  codeLines,
  masked,
  matches,
  respelt,
  type Spellings,
  statementLines,
} from "./pieces.ts";
import type { SourcePiece } from "./edited_source.ts";

// Headers that authors make up, mostly for PlantUML's types, each with the nearest of Mermaid's.
const INVENTED: Spellings = [
  [/^(?:use_?case|component|deployment|package|architecture)Diagram$/i, "flowchart LR"],
  [/^objectDiagram$/i, "classDiagram"],
  [/^erd?$/i, "erDiagram"],
  [/^pie ?chart\b/i, "pie"],
  [/^(?:bar|line) ?chart$/i, "xychart-beta"],
];

const CLASS_RELATION = /^[\p{L}\p{N}_-]+ +(?:<\|?(?:--|\.\.)|(?:--|\.\.)\|?>|\*--|--\*) +[\p{L}_]/u;

/** Removes a flowchart's header that stands above another header. */
export function doubledHeader(source: string): SourcePiece[] {
  const [header, next] = codeLines(source);
  const isDoubled = header && next && isFlowchart(header) &&
    /^(?:\w+Diagram(?:-v2)?|C4[A-Z]\w+|(?:graph|flowchart) \w\w;?)$/.test(next.text) &&
    typeWithHeader(next.text.split(" ")[0]!);
  return isDoubled ? change(header, "") : [];
}

/** Replaces a header that Mermaid lacks: `componentDiagram` → `flowchart LR`. */
export function inventedHeader(source: string): SourcePiece[] {
  const [header] = codeLines(source);
  return header ? change(header, respelt(header.text, INVENTED)) : [];
}

/** Gives the header of the type that can draw the statements, where the written one cannot. */
export function mistakenHeader(source: string): SourcePiece[] {
  const [header] = codeLines(source);
  const lines = statementLines(source);
  if (!header || !lines[0]) return [];
  const has = (pattern: RegExp): boolean => lines.some(({ text }) => pattern.test(text));
  if (isFlowchart(header)) {
    const hasMessages = /^(?:participant|actor) \w/.test(lines[0].text) && has(/\w ?->>.*:/);
    return hasMessages ? change(header, "sequenceDiagram") : [];
  }
  if (header.text === "sequenceDiagram") {
    const hasMessages = lines.some(({ text }) => /->>|:|^participant /.test(masked(text)));
    return !hasMessages && has(/^\w+\[.*\]/) && has(/-->/) ? change(header, "flowchart TD") : [];
  }
  if (/^architecture(?:-beta)?$/.test(header.text)) {
    const hasServices = has(/^(?:service|group|junction) /);
    return !hasServices && has(/-->/) ? change(header, "flowchart LR") : [];
  }
  // An entity's line has a cardinality at each end, and we must not make one up.
  return header.text === "erDiagram" && has(CLASS_RELATION)
    ? [...change(header, "classDiagram"), ...lines.flatMap(asInClassDiagram)]
    : [];
}

function isFlowchart(header: SourcePiece): boolean {
  return /^(?:graph|flowchart)(?: \w\w)?;?$/.test(header.text);
}

/** A class diagram would draw a label's quotes, and take `varchar(20) name` for a method. */
function asInClassDiagram(line: SourcePiece): SourcePiece[] {
  const isRelation = /--|\.\./.test(masked(line.text));
  if (isRelation) return change(line, line.text.replace(/ *: *""$|(: *)"([^"]+)"$/, "$1$2"));
  return change(matches(line, /[()]/g), entityFor);
}
