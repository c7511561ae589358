import type { Defect, Verdict, Warning } from "../../result/verdict.ts";
import { counted, figure } from "../../text/wording.ts";
import type { EditedSource, SourceDefect } from "./edited_source.ts";

/** What was changed in a source, and what is still wrong with it. */
export interface SourceReport extends Pick<Verdict, "repairs" | "warnings" | "defects"> {
  /** The source as far as it was repaired. */
  source: string;
  /** How many of the repairs count against the budget. */
  spent: number;
}

const MAX_DEFECTS = 5;
const MAX_LINES = 8;
const path = "content.source";

/**
 * Words a source's changes and defects, with positions in the source as it was given. Each kind of
 * repair that is not free costs one of `maxRepairs`.
 */
export function reportSource(
  edited: EditedSource,
  { found, maxRepairs }: { found: SourceDefect[]; maxRepairs: number },
): SourceReport {
  const { changes, text: source } = edited;
  const defects = found.slice(0, MAX_DEFECTS).map(({ code, message, at }): Defect => (
    { code, message, path, ...at !== undefined && edited.position(edited.origin(at)) }
  ));
  const report: SourceReport = { source, spent: 0, repairs: [], warnings: [], defects };
  const needed = [...changes.keys()].filter((kind) => "action" in kind && !kind.free).length;
  for (const [kind, origins] of changes) {
    const lines = edited.lines(origins);
    if ("code" in kind) {
      const more = lines.length > 1
        ? `, here and on ${counted(lines.length - 1, "more line")}`
        : "";
      const message = `Removed ${kind.what}${more}. ${kind.reason}`;
      report.warnings.push({ code: kind.code, message, path, line: lines[0] } satisfies Warning);
    } else if (kind.free || report.spent < maxRepairs) {
      if (!kind.free) report.spent++;
      const all = lines.length > MAX_LINES ? `, on ${figure(lines.length)} lines in all` : "";
      report.repairs.push({
        action: kind.action,
        detail: `${kind.done}${all}.`,
        lines: lines.slice(0, MAX_LINES),
      });
    } else {
      const place = { path, ...edited.position(origins[0]!) };
      const remedies = [{ option: "maxRepairs", value: needed }];
      defects.push({ code: "repairs-spent", message: `${kind.hint}.`, ...place, remedies });
    }
  }
  return report;
}
