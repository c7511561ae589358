import { type Block, type Nesting, rowsAsRuns, trimCode } from "../markdown/document/block.ts";
import { inBold, plainRun, type Run, runsByLine } from "../markdown/inline/run.ts";
import { isQuote } from "../markdown/line.ts";
import { spellOutLinks } from "./spell_out_links.ts";

/** A line of a chat message, or a whole block of code. */
export interface ChatRow {
  /** Indentation and the list marker. */
  lead: string;
  /** Empty for code. */
  runs: Run[];
  code?: { language: string; text: string };
  /** The level of a heading that the chat draws itself. */
  heading?: number;
}

/** What a chat can draw, and what stands in for lists. */
export interface ChatLayout {
  /** The bullet for each depth. The last one serves for all deeper. */
  bullets: readonly string[];
  /** The indentation of each level of a list. Without it, text lines up with its item's. */
  indent?: string;
  /** The deepest heading that it draws. Others become bold. */
  headings?: number;
  /** Whether it can show this address behind this label. */
  canLink(href: string, label: string): boolean;
}

/** The usual bullet for each depth of a list. */
export const BULLETS: readonly string[] = ["•", "◦", "▪"];

const RULE = "──────────";

/** The box that stands before a task. */
export const TASK_BOXES = { open: "☐", done: "☑" };

/** Returns the line endings between two blocks of a chat message. */
export function betweenRows(before: Block | undefined, after: Block | undefined): string {
  if (!before || !after) return "";
  if (!isSpaced(before, after)) return "\n";
  return sharesQuote(before, after) ? "\n> \n" : "\n\n";
}

/** Whether a blank line parts two blocks. */
export function isSpaced(before: Block, after: Block): boolean {
  return after.spaced || after.kind === "heading" || after.folds.length !== before.folds.length;
}

/** Whether the second block goes on with a quote that the first is in. */
export function sharesQuote(before: Block, after: Block): boolean {
  return before.nesting.some(isQuote) && after.nesting.find(isQuote)?.opens === false;
}

/** Lays a block out for a chat, which has lines of styled text, code, and one level of quote. */
export function layOut(block: Block, layout: ChatLayout): ChatRow[] {
  const { nesting } = block;
  const task = block.kind === "paragraph" && block.task ? TASK_BOXES[block.task] : undefined;
  const { first, rest } = leadsOf(nesting, { layout, task });
  const markerAlone = (): ChatRow[] => first === rest ? [] : [{ lead: first.trimEnd(), runs: [] }];
  if (block.kind === "code") {
    const code = { language: block.language, text: trimCode(block.code) };
    return code.text === "" ? markerAlone() : [...markerAlone(), { lead: "", runs: [], code }];
  }

  const drawn = block.kind === "heading" && nesting.length === 0 &&
    block.level <= (layout.headings ?? 0);
  const lines = runsByLine(spellOutLinks(drawn ? block.runs : runsOf(block), layout.canLink));
  const heading = drawn ? block.level : undefined;
  const rows = lines.map((runs, index) => ({
    lead: index ? rest : first,
    runs,
    heading,
  }));
  return rows.length > 0 ? rows : markerAlone();
}

/** Joins a block's written rows, with `>` before each line if it is quoted. */
export function joinRows(rows: readonly string[], { nesting }: Block): string {
  const text = rows.join("\n");
  return text && nesting.some(isQuote) ? `> ${text.replaceAll("\n", "\n> ")}` : text;
}

function runsOf(block: Exclude<Block, { kind: "code" }>): Run[] {
  switch (block.kind) {
    case "paragraph":
      return block.runs;
    case "heading":
      return inBold(block.runs);
    case "details":
      return block.runs.length > 0 ? [plainRun("▸ "), ...inBold(block.runs)] : [];
    case "details-end":
    case "definition":
      return [];
    case "rule":
      return [plainRun(RULE)];
    case "table":
      return rowsAsRuns(block.rows);
  }
}

/** What stands before a block's first line, and before its others. */
function leadsOf(
  nesting: readonly Nesting[],
  { layout: { bullets, indent }, task }: { layout: ChatLayout; task: string | undefined },
): { first: string; rest: string } {
  let first = "";
  let rest = "";
  let quotes = 0;
  for (const level of nesting) {
    const { marker, opens } = level;
    if (isQuote(level)) {
      if (quotes++ > 0) [first, rest] = [`${first}› `, `${rest}› `];
      continue;
    }
    const bullet = bullets[Math.min(level.depth, bullets.length - 1)]!;
    let shown = `${marker.length > 1 ? marker : bullet} `;
    const blank = indent ?? " ".repeat(shown.length);
    // A box takes the place of a bullet, unless the chat draws the list and needs it.
    if (task && level === nesting.at(-1)) {
      shown = `${indent && marker.length === 1 ? "" : shown}${task} `;
    }
    first += opens ? shown : blank;
    rest += blank;
  }
  return { first, rest };
}
