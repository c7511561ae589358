// Authors declare a flowchart's nodes as PlantUML does, above all to draw use cases and components.
import { entityFor } from "../../../forms/mermaid/escape_label.ts";
import {
  idMaker,
  respelt,
  rewritten,
  type Spellings,
  statementLines,
  unquoted,
} from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";
import { scanFlowchart } from "./flowchart_scan.ts";

const KINDS =
  "actor|participant|usecase|database|component|interface|artifact|node|queue|cloud|folder|frame|rectangle|package";
const ID = /^[\p{L}\p{N}_]+$/u;
const NAME = '"[^"]+"|\\((?:[^"()]|\\([^"()]*\\))+\\)|\\[[^"[\\]]+\\]|[\\p{L}\\p{N}_]+';
// The groups are any keyword, a name, and any other name.
const DECLARATION = new RegExp(
  `^(?:(${KINDS}) +|(?=[[(].*[\\])] +as ))(${NAME})(?: +as +((?!.*(?:--|\\{$)).+?))?;?$`,
  "u",
);
// A remark such as `... and so on` is a note too.
const UNATTACHED_NOTE = /^(?:note ?(?:: |：)\s*|(?=(?:\.{3}|…)(?!.*(?:--|==)).*\p{L}))(\S.*?);?$/iu;
const BRACKETS: Record<string, [open: string, close: string]> = {
  usecase: ["([", "])"],
  database: ["[(", ")]"],
};

const STATEMENTS: Spellings = [
  [new RegExp(`^(?:${KINDS}) +(?=[\\p{L}\\p{N}"].*\\{$)`, "u"), "subgraph "],
  [/^\[(\w+)\] ?(?=\[".*"\]$)/, "$1"],
  [/^(?:actor|participant|usecase) +(?=[\p{L}\p{N}_]+[[(].*[\])]$)/u, ""],
  [/^left to right direction$/, "direction LR"],
  [/^top to bottom direction$/, "direction TB"],
];

/** Writes declarations as Mermaid needs: `usecase "Sign in" as a` → `a(["Sign in"])`. */
export function declarations(source: string): SourcePiece[] {
  const lines = statementLines(source);
  const isForeign = ({ text }: SourcePiece): boolean =>
    DECLARATION.test(text) || UNATTACHED_NOTE.test(text) ||
    STATEMENTS.some(([written]) => written.test(text));
  if (!lines.some(isForeign)) return [];
  const { statements, nodes } = scanFlowchart(source);
  // A line may also be part of a label.
  const starts = new Set(statements.map(({ start }) => start));
  const used = new Set(nodes.map(({ text }) => text));
  const idFor = idMaker(source);
  let notes = 0;
  return rewritten(lines.filter(({ start }) => starts.has(start)), (line) => {
    const [, note] = UNATTACHED_NOTE.exec(line) ?? [];
    if (note) return noteCard(idFor(`note ${++notes}`), unquoted(note));
    const [, kind = line.startsWith("(") ? "usecase" : "", first, second = first] =
      DECLARATION.exec(line) ?? [];
    if (!first || !second) return respelt(line, STATEMENTS);
    // Either name may be the id: `actor Buyer as b`, `actor b as Buyer`.
    const ids = [first, second].filter((name) => ID.test(name));
    const id = ids.find((name) => used.has(name)) ?? ids[0] ?? "";
    if (!id && first !== second) return line;
    const label = unquoted((id === second ? first : second).replace(/^[[(](.*)[\])]$/, "$1"));
    return id + (BRACKETS[kind] ?? ["[", "]"]).join(`"${label.replaceAll('"', entityFor)}"`);
  });
}

/** A flowchart has no notes, so a note becomes a card, as other types draw it. */
export function noteCard(id: string, text: string): string {
  return `${id}@{ shape: notch-rect, label: "${text.replaceAll('"', entityFor)}" }`;
}
