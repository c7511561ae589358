import { ErrorScanner, type ScannedLog } from "../../../../lib/log/errors/error_scanner.ts";
import { keepErrors } from "../../../../lib/log/errors/keep_errors.ts";
import { counted } from "../../../../lib/text/wording.ts";
import { commandReader } from "./workflow_commands.ts";

/** What a report needs of a log. */
export interface ReadLog extends ScannedLog {
  /** All of it, if that may fit. */
  whole: string | undefined;
}

/** Some of a log's lines, with a note for each gap. */
interface Excerpt {
  text: string;
  /** How many lines are left out, wholly or in part. */
  omitted: number;
}

/** How large an excerpt may be. */
interface ExcerptSize {
  room: number;
  /** What a line costs, with its ending. */
  lineCost(text: string): number;
  /** How many of the log's first lines to keep before any other. */
  opening?: number;
  /** False stops once the rest tells nothing, and leaves room unused. */
  fill?: boolean;
}

/** Reads a log of any size in flat memory, for excerpts of up to `maxRoom`. */
export function logReader(
  { maxRoom }: { maxRoom: number },
): { push(chunk: string): void; end(): ReadLog } {
  const commands = commandReader();
  const scanner = new ErrorScanner({ maxRoom });
  let whole: string | undefined = "";
  const add = (text: string): void => {
    scanner.push(text);
    if (whole !== undefined) whole = whole.length > maxRoom ? undefined : whole + text;
  };
  return {
    push: (chunk) => add(commands.push(chunk)),
    end() {
      add(commands.end());
      return { ...scanner.end(), whole: whole?.trimEnd() };
    },
  };
}

/** Returns the whole log if it fits, and otherwise the lines that tell most. */
export function excerptOf(
  log: ReadLog,
  { room, lineCost, opening = 0, fill }: ExcerptSize,
): Excerpt {
  const cost = log.whole?.split("\n").reduce((sum, line) => sum + lineCost(line), 0) ?? Infinity;
  if (cost <= room) return { text: log.whole!, omitted: 0 };

  const note = (lines: number): string => `… ${counted(lines, "line")} left out …`;
  const { first = [], rest = [] } = Object.groupBy(
    log.ranked,
    ({ number }) => number <= opening ? "first" : "rest",
  );
  const rows = keepErrors({ ...log, ranked: [...first, ...rest] }, {
    room,
    lineCost,
    fill,
    gapCost: (lines) => lineCost(note(lines)),
  });
  return {
    text: rows.map((row) => row.kind === "gap" ? note(row.lines) : row.text).join("\n").trimEnd(),
    omitted: log.lineCount - rows.filter((row) => row.kind === "line" && row.omitted === 0).length,
  };
}
