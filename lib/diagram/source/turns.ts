import type { Finding } from "../../result/verdict.ts";
import type { Diagram } from "./diagram.ts";
import type { Direction, Turn } from "./graph.ts";
import { change, codeLines, groups, insertion, statementLines } from "./pieces.ts";
import { replaced, type SourcePiece } from "./edited_source.ts";
import { DIAGRAM_TYPES } from "../types/types.ts";

/** The directions that a diagram states: its own, and those of its subgraphs or composite states. */
interface WrittenDirections {
  outer?: Direction;
  inner: Direction[];
}

const ACROSS: Record<Direction, Direction> = { TD: "LR", LR: "TD", BT: "RL", RL: "BT" };
const TOO_LARGE = ["too-wide", "canvas-too-wide", "canvas-too-tall"];

/**
 * The other directions that a diagram may be drawn in, least changed first. A written direction is
 * changed only with `turn`.
 */
export function turnsOf(diagram: Diagram, { turn }: { turn: boolean }): Turn[] {
  const written = writtenDirections(diagram);
  if (!written) return [];
  const { outer: own = "TD", inner } = written;
  if (!turn) return written.outer ? [] : [{ direction: "LR" }];
  const inners = (["TD", "LR"] as const).filter((each) => inner.some((other) => other !== each));
  return [
    ...inners.map((inner) => ({ direction: own, inner })),
    { direction: ACROSS[own] },
    ...inners.map((inner) => ({ direction: ACROSS[own], inner })),
  ];
}

/** Adds `turn` to the remedies of each defect of size, if it would allow more directions. */
export function withTurnAdvice(
  defects: Finding[],
  { diagram, turn }: { diagram: Diagram; turn: boolean },
): Finding[] {
  if (turnsOf(diagram, { turn: true }).length === turnsOf(diagram, { turn }).length) return defects;
  return defects.map((defect) =>
    TOO_LARGE.includes(defect.code)
      ? { ...defect, remedies: [...defect.remedies ?? [], { option: "turn", value: true }] }
      : defect
  );
}

/** Says what a turn changed. */
export function describeTurn(diagram: Diagram, { direction, inner }: Turn): string {
  const { outer = "TD" } = writtenDirections(diagram)!;
  const changes = [
    ...direction === outer ? [] : [`the diagram from ${outer} to ${direction}`],
    ...inner ? [`what is inside its groups to ${inner}`] : [],
  ];
  return `Turned ${changes.join(", and ")}.`;
}

/** Rewrites the directions in a diagram's source, and nothing else. */
export function turnedSource(
  { type, source }: Pick<Diagram, "type" | "source">,
  { direction, inner }: Turn,
): string {
  // Only a flowchart's header takes `TD`.
  const spelt = (name: string): string => name.replace("TD", "TB");
  const statements = directionStatements(source);
  const edits = statements.flatMap((each) =>
    change(each, spelt(each.nested ? inner ?? each.text : direction))
  );
  const header = codeLines(source)[0]!;
  if (DIAGRAM_TYPES[type].directionInHeader) {
    const [written] = groups(header, /^[\w-]+((?:[ \t]+[^\s;%]+)?)/d);
    edits.unshift(...change(written!, ` ${direction}`));
  } else if (statements.every(({ nested }) => nested)) {
    edits.unshift(insertion(header.end, `\n  direction ${spelt(direction)}`));
  }
  return replaced(source, edits);
}

/** Finds the direction in each `direction` statement, and whether braces or a subgraph hold it. */
function directionStatements(source: string): (SourcePiece & { nested: boolean })[] {
  let depth = 0;
  return statementLines(source).flatMap((line) => {
    depth += Number(/\{$|^subgraph\s/.test(line.text)) - Number(/^(?:\}|end$)/.test(line.text));
    return groups(line, /^direction[ \t]+(TB|TD|BT|LR|RL)\b/d)
      .map((direction) => ({ ...direction, nested: depth > 0 }));
  });
}

/** Undefined for a type that has no direction. */
function writtenDirections(diagram: Diagram): WrittenDirections | undefined {
  if ("graph" in diagram) {
    const { direction, groups } = diagram.graph;
    return { outer: direction, inner: groups.flatMap(({ direction }) => direction ?? []) };
  }
  if (!DIAGRAM_TYPES[diagram.type].text?.turns) return undefined;
  const found = (nested: boolean): Direction[] =>
    directionStatements(diagram.source).filter((each) => each.nested === nested)
      .map(({ text }) => text.replace("TB", "TD") as Direction);
  return { outer: found(false).at(-1), inner: found(true) };
}
