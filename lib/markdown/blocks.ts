import { Cursor } from "./cursor.ts";
import { BEGINNING, codeOf } from "./line.ts";
import { scanLines } from "./scanner.ts";

/** A fenced block or a table. */
interface ListedBlock {
  kind: "fence" | "table";
  /** Its first character, past any container markers and indentation. */
  start: number;
  /** The end of its last line, before the line ending. */
  end: number;
  /** A fence's code without prefixes, each line ending in LF. */
  content: string;
  /** Whether a fence has its closing line. */
  closed: boolean;
}

/** The fenced blocks and tables of a document, at any depth, in order. */
export function listBlocks(text: string): ListedBlock[] {
  const blocks: ListedBlock[] = [];
  let before = BEGINNING;
  for (const line of scanLines(text)) {
    const { role, leaf, end } = line;
    if (leaf?.kind === "fence" || leaf?.kind === "table") {
      if (role === "opener" || role === "delimiter") {
        const start = role === "opener" ? line.content : before.content;
        blocks.push({ kind: leaf.kind, start, end, content: "", closed: false });
      }
      const block = Object.assign(blocks.at(-1)!, { end, closed: line.closes });
      if (role === "code" && leaf.kind === "fence") {
        block.content += `${dedent(codeOf(line), leaf.indent)}\n`;
      }
    }
    before = line;
  }
  return blocks;
}

/** Takes up to this many columns of indentation off a line of code. */
export function dedent(code: string, columns: number): string {
  if (columns === 0) return code;
  const cursor = new Cursor(code);
  cursor.reset(0);
  cursor.skipColumns(Math.min(columns, cursor.indent));
  return code.slice(cursor.at);
}
