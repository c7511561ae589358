import { counted } from "../../input/wording.ts";
import type { TableBlock } from "../../split/blocks.ts";
import { fence } from "../../split/fence.ts";
import { type Ruler, rulerFor } from "../../text/ruler.ts";
import { about, type Job, type Passage, type Work } from "../job.ts";
import { cellText } from "./cell_text.ts";
import { checkTable } from "./check_table.ts";
import { alignedText, type Cells, labelledLists } from "./draw_table.ts";

interface Redrawn extends Passage {
  shape: "aligned" | "lists" | "source";
  /** The cells that the text must hold. */
  cells: Cells;
}

/** Redraws one item's tables for a destination that draws none, and records what was done. */
export async function redrawTables(
  tables: TableBlock[],
  { markdown, job, subject }: Work & { markdown: string },
): Promise<Map<TableBlock, Passage>> {
  const ruler = await rulerFor(tables.map(({ start, end }) => markdown.slice(start, end)));
  const redrawn = new Map<TableBlock, Passage>();
  const counts = { aligned: 0, lists: 0, source: 0 };
  for (const table of tables) {
    const { shape, cells, text, caption } = redraw(table, { job, ruler });
    const defect = checkTable(text, cells);
    if (defect) job.defects.push(about(subject, defect));
    job.checks.add("table-cells");
    counts[shape]++;
    redrawn.set(table, { text, caption });
  }

  const drew = (count: number): string => `${subject.name}: Drew ${counted(count, "table")}`;
  if (counts.aligned > 0) {
    const detail = `${drew(counts.aligned)} as aligned text.`;
    job.repairs.push({ action: "align-table", detail });
  }
  if (counts.lists > 0) {
    const detail = `${
      drew(counts.lists)
    } wider than ${job.columns} columns as a list for each row.`;
    job.repairs.push({ action: "list-table", detail });
  }
  if (counts.source > 0) {
    const message = `Left ${counted(counts.source, "table")} as rows in a fence, since padding ` +
      "or labels would add millions of characters. Send fewer rows in one call.";
    job.warnings.push(about(subject, { code: "table-too-large", message }));
  }
  return redrawn;
}

function redraw(
  { rows, align, prefix, start, end }: TableBlock,
  { job, ruler }: { job: Job; ruler: Ruler },
): Redrawn {
  // Padding and labels are repeated in every row, so a small input could make a vast output.
  const most = end - start + job.growth;
  const spend = (text: string): string => {
    job.growth = Math.max(0, most - text.length);
    return text;
  };

  const cells = rows.map((row) => row.map(cellText));
  const aligned = alignedText(cells, { align, columns: job.columns - prefix.length, most, ruler });
  if (aligned !== undefined) {
    const caption = { line: aligned.slice(0, aligned.indexOf("\n")), required: false };
    return { shape: "aligned", cells, text: spend(fence(aligned)), caption };
  }
  const lists = labelledLists(rows, most);
  if (lists !== undefined) return { shape: "lists", cells: rows, text: spend(lists) };

  job.growth = 0;
  const text = fence(rows.map((row) => row.join("|")).join("\n"));
  return { shape: "source", cells: rows, text };
}
