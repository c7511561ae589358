import type { SourceRange } from "./edited_source.ts";

/** Parses a source with Mermaid. A syntax error is a value, and never a rejection. */
export type ParseSource = (source: string) => Promise<ParsedSource | ParseFailure>;

/** An error or a warning from the parser. */
export interface ParserDiagnostic {
  code: string;
  message: string;
  range?: SourceRange;
}

/** The parser's errors for a source that does not parse. */
export interface ParseFailure {
  errors: ParserDiagnostic[];
}

/** What the parser gives for a valid source, cut down to the fields that are read here. */
export interface ParsedSource {
  model: ParsedModel;
  ast: SyntaxNode;
  statements: ParsedStatement[];
  warnings: readonly ParserDiagnostic[];
  /** What front matter and directives set. */
  config: object;
}

/** What the parser makes of a diagram. Each type adds fields, whose texts are as written. */
export interface ParsedModel {
  title?: string;
}

interface SyntaxNode {
  type: string;
  range: SourceRange;
  name?: string;
  label?: { text: string };
  title?: { text: string };
  children?: SyntaxNode[];
}

/** One statement of a source, with those nested in it. */
export interface ParsedStatement {
  kind: string;
  range: SourceRange;
  children?: ParsedStatement[];
}

/** Lists the nodes of a tree, parents first. `partsOf` gives those that are not called `children`. */
export function flattened<Node extends object>(
  nodes: readonly Node[],
  partsOf = (node: Node): readonly Node[] => Object(node).children ?? [],
): Node[] {
  return nodes.flatMap((node) => [node, ...flattened(partsOf(node), partsOf)]);
}

/** Every string in a model, at any depth. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
