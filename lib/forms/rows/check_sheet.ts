import { counted, figure } from "../../text/wording.ts";
import type { Defect } from "../../result/verdict.ts";
import type { Ruler } from "../../text/ruler.ts";
import type { RowSource } from "../result.ts";
import { type ParsedLine, readBack, rowsOf } from "./read_back.ts";
import type { Sheet } from "./sheet.ts";

/** The checks that a form supplies for its own finished text. */
export interface SheetReader {
  /** Whether the prefixes form a valid drawing, whatever the input was. */
  checkStructure(lines: ParsedLine[]): Defect | undefined;
  /** Whether the input can be rebuilt exactly from the lines. Runs only if the structure is valid. */
  checkContent(lines: ParsedLine[]): Defect | undefined;
  /** The name under which `checkContent` is listed, if not `content`. */
  contentCheck?: string;
  /** How long a source range is once shown, where that is not its own length. */
  lengthOf?(source: RowSource): number;
}

/** The limits and the reader that a sheet is checked with. */
interface SheetRules {
  columns: number;
  maxRows: number;
  ruler: Ruler;
  reader: SheetReader;
  /** Awaited before each check. */
  pace?(): Promise<void>;
}

/** Runs the checks in order up to the first that fails, as each relies on those before it. */
export async function checkSheet(
  sheet: Sheet,
  rules: SheetRules,
): Promise<{ checks: string[]; defects: Defect[] }> {
  const { reader } = rules;
  const rows = rowsOf(sheet.text);
  let lines: ParsedLine[] = [];
  const steps: Record<string, () => Defect | undefined> = {
    "row-limit": () => checkRowCount(rows, rules),
    "width": () => checkWidth({ rows, lineMap: sheet.lineMap }, rules),
    "line-map": () => {
      const read = readBack(sheet, reader.lengthOf ?? (({ start, end }) => end - start));
      if (!Array.isArray(read)) return read;
      lines = read;
    },
    "structure": () => reader.checkStructure(lines),
    [reader.contentCheck ?? "content"]: () => reader.checkContent(lines),
  };
  const checks: string[] = [];
  for (const [name, step] of Object.entries(steps)) {
    await rules.pace?.();
    checks.push(name);
    const defect = step();
    if (defect) return { checks, defects: [defect] };
  }
  return { checks, defects: [] };
}

function checkRowCount(rows: string[], { columns, maxRows }: SheetRules): Defect | undefined {
  if (rows.length <= maxRows) return undefined;
  return {
    code: "too-many-rows",
    message: `At ${counted(columns, "column")} the drawing has more than ${figure(maxRows)} ` +
      "rows. It may fit if it is sent in pieces.",
    remedies: [{ option: "terminalColumns" }],
  };
}

function checkWidth(
  { rows, lineMap }: { rows: string[]; lineMap: RowSource[] },
  { columns, ruler }: SheetRules,
): Defect | undefined {
  const index = rows.findIndex((row) => ruler.width(row) > columns);
  if (index === -1) return undefined;
  return {
    code: "too-wide",
    message: `Row ${index + 1} is ${figure(ruler.width(rows[index]!))} columns wide, ` +
      `and the limit is ${columns}.`,
    path: lineMap[index]?.path,
  };
}
