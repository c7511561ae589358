import { fstatSync, openSync } from "node:fs";
import process from "node:process";
import type { Host } from "../../lib/forms/host.ts";
import { COLUMNS } from "../../lib/forms/limits.ts";

/** The width to fit standard output to. `setting` is ours, for output that is not on a terminal. */
export function outputWidth(
  setting: number | undefined,
): Pick<Host, "terminalColumns" | "columnsMeasured"> {
  const { isTTY, columns } = process.stdout;
  if (setting && !(isTTY && columns)) return { terminalColumns: setting };
  const stated = /^\d+$/.test(process.env.COLUMNS ?? "") ? Number(process.env.COLUMNS) : 0;
  const width = stated || (isTTY ? columns : windowBehindPipe());
  if (!width) return {};
  const terminalColumns = Math.min(Math.max(width, COLUMNS.min), COLUMNS.max);
  return { terminalColumns, columnsMeasured: terminalColumns === (stated ? columns : width) };
}

/** What goes into a pipe, as to `less` or `head`, is mostly read in this window. A file is not. */
function windowBehindPipe(): number | undefined {
  try {
    if (fstatSync(1).isFile()) return undefined;
    if (process.stderr.isTTY) return process.stderr.columns;
    const descriptor = openSync("/dev/tty", "w");
    const window = new (process.getBuiltinModule("node:tty").WriteStream)(descriptor);
    window.destroy();
    return window.columns;
  } catch {
    // There is no window.
  }
}
