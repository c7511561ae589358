import { type Defect, REPORT_BUG } from "../../result/verdict.ts";
import type { RowSource } from "../result.ts";
import { CONTINUATION, type Sheet } from "./sheet.ts";

/** A line as it was found in finished text, with its rows joined again. */
export interface ParsedLine {
  /** Its first row, counted from 1. */
  row: number;
  prefix: string;
  /** What stands before the mark in each continuation row. */
  indents: string[];
  text: string;
  /** The range that its rows cover together. */
  source: RowSource;
}

/** The rows of finished text. */
export function rowsOf(text: string): string[] {
  return text.split("\n").slice(0, -1);
}

/**
 * Splits each row into our prefix and the user's text. The line map says where, so a label that
 * looks like a prefix is never mistaken for one. `lengthOf` is how long a range is when shown.
 */
export function readBack(
  { text, lineMap }: Sheet,
  lengthOf: (source: RowSource) => number,
): ParsedLine[] | Defect {
  const rows = rowsOf(text);
  if (rows.length !== lineMap.length) {
    return mismatch("line-map-mismatch", `${lineMap.length} rows are mapped of ${rows.length}`);
  }
  const lines: ParsedLine[] = [];
  for (const [index, source] of lineMap.entries()) {
    const row = rows[index]!;
    const cut = row.length - lengthOf(source);
    if (cut < 0) return mismatch("line-map-mismatch", `Row ${index + 1} is too short`, source);
    const [prefix, text] = [row.slice(0, cut), row.slice(cut)];
    if (!prefix.endsWith(CONTINUATION)) {
      lines.push({ row: index + 1, prefix, indents: [], text, source: { ...source } });
      continue;
    }
    const line = lines.at(-1);
    if (line?.source.path !== source.path || line.source.end !== source.start) {
      return mismatch("line-map-mismatch", `Row ${index + 1} continues nothing`, source);
    }
    line.indents.push(prefix.slice(0, -CONTINUATION.length));
    line.text += text;
    line.source.end = source.end;
  }
  return lines;
}

/** A defect for output that does not say what the input said. No request should ever cause one. */
export function mismatch(
  code: "line-map-mismatch" | "structure-mismatch" | "content-mismatch" | "patch-mismatch",
  problem: string,
  source?: Pick<RowSource, "path">,
): Defect {
  const message = `${problem}. ${REPORT_BUG}`;
  return { code, message, ...(source && { path: source.path }) };
}
