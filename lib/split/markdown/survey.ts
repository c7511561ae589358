import type { View } from "../cutter.ts";
import { type Line, openFence } from "../../markdown/line.ts";
import { lastTenth } from "../../text/boundaries.ts";
import { canSkipAfter, skipAhead } from "./skip_ahead.ts";
import type { FillTask, Frame, MarkdownCutterOptions, Survey } from "./types.ts";

// A cut is chosen among the last lines of a part. A huge part need not keep millions of others.
export const MAX_LINES = 2_048;
// How far past the edge a paragraph is scanned, to find where its spans close.
const MAX_SPAN_LINES = 100;
// How far the edge may yet move back, to make room for closing marks.
const MAX_RETREAT = 50;

/** Whether more text could still change what this line is. */
export function isUnsettled({ source, next }: Line, { rest }: View): boolean {
  return rest === "to-come" && next === source.length && !source.endsWith("\n");
}

/** Whether a line goes on with the block above. Only in a chat is a definition part of a paragraph. */
export function continuesBlock(
  { continues, defines }: Line,
  { chatRules }: MarkdownCutterOptions,
): boolean {
  return continues && (chatRules || !defines);
}

/**
 * Scans as far as the choice of a cut needs, or gives undefined if that text has yet to come.
 * Nothing past the offset `edge` can fit.
 */
export function survey(
  { view, scanner, start: { line: first }, options }: FillTask,
  { frame, edge }: { frame: Frame; edge: number },
): Survey | undefined {
  const { length } = view.text;
  let lines = [first];
  let line = first;
  // Finding a part's definitions takes all of its lines.
  const mayDefine = !!options.showDefinitions && view.text.slice(0, edge).includes("]:");
  let skips = !mayDefine && !options.chatRules && !frame.admits;
  while (line.end <= edge) {
    if (line.next >= length) {
      if (view.rest === "to-come") return;
      return { lines, mayDefine, final: view.rest === "none" ? line : undefined };
    }
    const before = line;
    if (skips && canSkipAfter(before)) {
      skips = false;
      const end = lastTenth(frame.from, edge) - MAX_RETREAT;
      if (end > before.next) line = skipAhead(scanner, { after: before, end }) ?? before;
    }
    if (line === before) line = scanner.scan(before);
    if (line.next === length && isUnsettled(line, view)) return;
    if (line.role === "blank") continue;
    if (frame.admits?.(line) === false) return { lines, mayDefine, refused: true };
    if (line.content === line.end && line.end <= edge && repeatsBlank(line, before)) lines.pop();
    if (lines.push(line) === 2 * MAX_LINES) lines = thin(lines);
  }

  // A fence may have to move whole, and a paragraph may hold a span or end as a table's header.
  const over = line;
  const moves = over.leaf?.kind === "fence" && !over.closes && over.leaf !== first.leaf;
  let count = 0;
  for (; moves ? openFence(line) : line.role === "text" && count < MAX_SPAN_LINES; count++) {
    if (line.next >= length) {
      if (view.rest === "to-come") return;
      break;
    }
    const next = scanner.scan(line, scanner.skipCode(line));
    if (next.next === length && isUnsettled(next, view)) return;
    if (!continuesBlock(next, options)) break;
    line = next;
  }
  if (line !== over) lines.push(line);
  const reach = line.role === "text" ? line.next : line.end;
  const unfinished = count === MAX_SPAN_LINES || (reach >= length && view.rest === "past-window");
  return { lines, mayDefine, unfinished };
}

function repeatsBlank(line: Line, before: Line): boolean {
  return line.continues && before.role === line.role && before.content === before.end;
}

/** Keeps the later half, and the start of the block that it is in with the lines just above. */
function thin(lines: Line[]): Line[] {
  const opening = lines.slice(0, MAX_LINES).findLastIndex((line) => !line.continues);
  return [...lines.slice(Math.max(0, opening - 8), opening + 1), ...lines.slice(MAX_LINES)];
}
