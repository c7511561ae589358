// What happens to a span at a cut. It moves whole if the next part can hold it. If not, it is closed
// at the end of this part, and reopened at the top of the next.

import { type Line, prefixOf } from "../../markdown/line.ts";
import type { Locked } from "../../text/boundaries.ts";
import { CHAT_CODE, findSpans, MATH_BLOCK } from "./find_spans.ts";
import { frameAt } from "./frames.ts";
import { continuesBlock } from "./survey.ts";
import type { CutChoice, InlineSpan, OpenPart } from "./types.ts";

/** Tells which offsets near `lines[index]` are bad for a cut. Spans are found only on demand. */
export function lockedAround(part: OpenPart, index: number): Locked {
  if (part.lines[index]!.role === "code") return () => false;
  let locked: Locked | undefined;
  return (offset) => (locked ??= findLocked(part, index))(offset);
}

/** The marks of the spans that a cut falls inside, outermost first. None if they cannot close. */
export function marksOpenAt(part: OpenPart, { line, inside }: CutChoice): string[] | undefined {
  const { view: { text }, lines, lastResort, options } = part;
  const index = lines.lastIndexOf(line);
  const below = lines[index + 1];
  const inText = inside === undefined
    ? line.role === "text" && below?.role === "text" && continuesBlock(below, options)
    : line.role === "text" || line.role === "heading" || line.role === "row";
  if (!inText) return [];

  const cut = inside ?? line.end;
  const marks = new Set<string>();
  const around = spansAround(part, index).filter(({ start, end }) => start < cut && cut < end);
  for (const span of around.sort((a, b) => a.start - b.start)) {
    const { mark, start, end } = span;
    // Without its closer, a chat's code would take in the rest of the message.
    const essential = options.chatRules && mark === CHAT_CODE;
    const crossesCells = line.role === "row" &&
      /(?<!\\)\|/.test(text.slice(Math.max(0, start), end));
    if (!mark || (!essential && (lastResort || crossesCells))) continue;
    const [from, to] = essential ? [start + 2, end - 2] : contentBounds(text, span);
    if (cut <= from || cut >= to) return;
    if (mark === MATH_BLOCK) return [mark];
    // A backslash would escape the closing mark.
    if (mark[0] !== "`" && text.slice(0, cut).trimEnd().endsWith("\\")) continue;
    marks.add(mark);
  }
  return [...marks];
}

/** The text that closes these spans at the end of a line whose last character is `after`. */
export function closeSpans(
  marks: readonly string[],
  { line, after }: { line: Line; after: string | undefined },
): string {
  if (marks[0] === MATH_BLOCK) return `\n${prefixOf(line.containers)}$$`;
  const closers = marks.toReversed().join("");
  return closers[0] === "`" && after === "`" ? ` ${closers}` : closers;
}

/** The spans of the paragraph that `lines[index]` is in, or else of that line. */
function spansAround(part: OpenPart, index: number): InlineSpan[] {
  const { view, frame, lines, options } = part;
  const { chatRules, spoilers = false } = options;
  const { role } = lines[index]!;
  let [top, bottom] = [index, index];
  if (role === "text") {
    while (top > 0 && continuesBlock(lines[top]!, options)) top--;
    while (bottom + 1 < lines.length && continuesBlock(lines[bottom + 1]!, options)) bottom++;
  }
  let spans = part.spans.get(top);
  if (spans) return spans;
  const reopened = top === 0 && frame.reopened || "";
  const { content } = lines[top]!;
  spans = findSpans(reopened + view.text.slice(content, lines[bottom]!.end), {
    offset: content - reopened.length,
    until: part.edgeFor(""),
    unfinished: part.unfinished === true && bottom === lines.length - 1,
    chatRules,
    spoilers: spoilers && role !== "row",
  });
  part.spans.set(top, spans);
  return spans;
}

function findLocked(part: OpenPart, index: number): Locked {
  const { view, frame, lines, edgeFor } = part;
  const spans = spansAround(part, index);
  if (spans.length === 0) return () => false;
  // The next part has this one's room, less what its own lead takes.
  const line = lines[index]!;
  const resumed = { ...line, continues: true, kept: line.containers.length };
  const next = frameAt({ line: resumed, midLine: true, details: line.details }, {
    view,
    level: "all",
  });
  const longest = edgeFor(frame.tail(line)) - frame.from + frame.lead.length - next.lead.length;

  const { text } = view;
  const base = Math.max(0, spans.reduce((least, { start }) => Math.min(least, start), Infinity));
  const locked = new Uint8Array(lines.at(-1)!.end + 1 - base);
  const lock = (after: number, before: number): void => {
    locked.fill(1, Math.max(0, after + 1 - base), Math.max(0, before - base));
  };
  for (const span of spans) {
    const { start, end, mark } = span;
    if (start > lines[0]!.content && end - start <= longest) lock(start, end);
    else if (mark) {
      // Each side of the cut must keep some of the span's text, and a formula its whole lines.
      const [from, to] = contentBounds(text, span);
      lock(start, from + 1);
      lock(to - 1, end);
      if (mark !== MATH_BLOCK) continue;
      for (const row of lines) {
        if (row.start > start && row.end < end && row.end - row.start <= longest / 2) {
          lock(row.start, row.end);
        }
      }
    }
  }
  return (offset) => locked[offset - base] === 1;
}

/** Where a span's own text starts and ends, inside its marks and any margin next to them. */
function contentBounds(text: string, { start, end, mark = "" }: InlineSpan): [number, number] {
  const margin = mark === MATH_BLOCK ? /[\s>]/ : /\s/;
  const { length } = mark.trimEnd();
  let [from, to] = [start + length, end - length];
  while (margin.test(text[from] ?? "")) from++;
  while (margin.test(text[to - 1] ?? "")) to--;
  return [from, to];
}
