import { textFile, type Unsealed } from "../../result/artifact.ts";
import { figure } from "../../text/wording.ts";
import { repairLoop } from "../../result/repair_loop.ts";
import type { Finding, Remedy, Report } from "../../result/verdict.ts";
import { type Ruler, WIDTH_RULE } from "../../text/ruler.ts";
import { rulerFor } from "../../text/ruler_for.ts";
import type { RenderContext } from "../form.ts";
import { COLUMNS } from "../limits.ts";
import type { RowSource } from "../result.ts";
import { checkSheet, type SheetReader } from "./check_sheet.ts";
import { columnsNeeded, drawSheet, type LogicalLine } from "./sheet.ts";
import { rulerForShown, showInvisible } from "./shown.ts";

/** The most rows of output at a `limitScale` of 1. */
export const MAX_ROWS = 50_000;

/** What a text form passes to `renderRows`. */
interface TextFormInput {
  filename: string;
  lines: LogicalLine[];
  reader: SheetReader;
  /** In place of {@link MAX_ROWS} times the host's scale. */
  maxRows?: number;
}

/** What the checks found, and the text that they read. */
interface RowsReport extends Required<Omit<Report, "warnings" | "libraries">> {
  files: Unsealed[];
  lineMap: RowSource[];
}

/** Draws the lines as they are, checks the text, and wraps it if it is too wide. */
export async function renderRows(
  { filename, lines, reader, ...input }: TextFormInput,
  { options: { terminalColumns: columns, maxRepairs }, host, pace }: RenderContext,
): Promise<RowsReport> {
  const maxRows = input.maxRows ?? MAX_ROWS * (host.limitScale ?? 1);
  const shown = lines.map(({ text }) => showInvisible(text));
  const ruler = await rulerFor(shown);
  const isPlain = shown.every((text, index) =>
    text === lines[index]!.text && !text.includes("\u200c")
  );
  const shownRuler = isPlain ? ruler : rulerForShown(ruler);
  const options = { maxRows, ruler: shownRuler, show: isPlain ? String : showInvisible, pace };
  if (!isPlain) reader = { lengthOf: shownLengthIn(lines), ...reader };

  const { output: { sheet, checks }, defects, repairs } = await repairLoop({
    async drawAndCheck(wrapAt: number) {
      const sheet = await drawSheet(lines, { ...options, columns: wrapAt });
      return { sheet, ...await checkSheet(sheet, { columns, maxRows, ruler, reader, pace }) };
    },
    repair: ({ plan, defects: [defect] }) =>
      plan === Infinity && defect?.code === "too-wide"
        ? { plan: columns, action: "wrap", detail: `Wrapped long lines to ${columns} columns.` }
        : undefined,
  }, { plan: Infinity, maxRepairs });
  await pace();

  const widths = { lines, wrapped: repairs.length > 0, ruler: shownRuler };
  // Drawing stops at the row limit, and an incomplete drawing is not returned as a draft.
  const whole = sheet.lineMap.length <= maxRows;
  return {
    checks,
    repairs,
    defects: defects.map((each) => each.code === "too-wide" ? withWidthNeeded(each, widths) : each),
    environment: { columns, widthRule: WIDTH_RULE },
    files: whole ? [textFile(filename, sheet.text)] : [],
    lineMap: sheet.lineMap,
  };
}

/** Returns a function that gives the length of a range of these lines, once it is shown. */
function shownLengthIn(lines: LogicalLine[]): (source: RowSource) => number {
  const byPath = Map.groupBy(lines, ({ path }) => path);
  return ({ path, start, end }) => {
    const { text = "", offset = 0 } = byPath.get(path)?.findLast((line) => line.offset <= start) ??
      {};
    return showInvisible(text.slice(start - offset, end - offset)).length;
  };
}

function withWidthNeeded(
  defect: Finding,
  { lines, wrapped, ruler }: { lines: LogicalLine[]; wrapped: boolean; ruler: Ruler },
): Finding {
  const need = (line: LogicalLine): number =>
    wrapped ? columnsNeeded(line, ruler) : line.prefix.length + ruler.width(line.text);
  const needed = lines.reduce((most, line) => Math.max(most, need(line)), 0);
  const size = `the drawing needs ${figure(needed)} columns`;
  const why = wrapped
    ? `Even wrapped, ${size}, for its nesting or its wide characters.`
    : `Unwrapped, ${size}.`;
  const remedies: Remedy[] = needed <= COLUMNS.max
    ? [{ option: "terminalColumns", value: needed }]
    : [];
  if (!wrapped) remedies.push({ option: "maxRepairs", value: 1 });
  return { ...defect, message: `${defect.message} ${why}`, remedies };
}
