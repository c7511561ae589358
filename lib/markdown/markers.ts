// Most functions here read `text` from `at`, the first character past the indentation, up to `end`.

import { isSpace, runEnd, unitAt } from "../text/characters.ts";
import type { Container } from "./line.ts";

const MAX_ITEM_NUMBER = 999_999_999;

/** Whether there are only spaces and tabs. */
export function isBlank(text: string, at: number, end: number): boolean {
  while (at < end && isSpace(unitAt(text, at))) at++;
  return at >= end;
}

/** `* * *` */
export function isThematicBreak(text: string, at: number, end: number): boolean {
  const mark = unitAt(text, at);
  let count = 0;
  // From the end, so that a long line of nested bullets is not read once for each of them.
  while (end > at) {
    const code = unitAt(text, --end);
    if (code === mark) count++;
    else if (!isSpace(code)) return false;
  }
  return count >= 3;
}

/** `## Title` */
export function isHeading(text: string, at: number, end: number): boolean {
  const after = runEnd(text, at);
  return after - at <= 6 && (after === end || isSpace(unitAt(text, after)));
}

/** The length of the `-` or `12.` that opens a list item here, or zero. */
export function listMarkerLength(text: string, at: number, end: number): number {
  let after = at + 1;
  let mark = unitAt(text, at);
  while (isDigit(mark) && after < end && after - at <= 9) mark = unitAt(text, after++);
  const fits = after - at > 1
    ? mark === 46 || mark === 41 // . )
    : mark === 45 || mark === 42 || mark === 43; // - * +
  return fits && (after === end || isSpace(unitAt(text, after))) ? after - at : 0;
}

const ALERT = /^\[!(?:note|tip|important|warning|caution)\](?=[ \t]*$)/i;

/** The `[!NOTE]` that makes a quote a GitHub alert, if the line is one. */
export function alertAt(text: string, at: number, end: number): string | undefined {
  return text[at] === "[" ? ALERT.exec(text.slice(at, end))?.[0] : undefined;
}

/** The number that a list item shows, given its marker and that of the item before it, if any. */
export function itemNumber(marker: string, previous: Container | undefined): number {
  const follows = previous?.number !== undefined && previous.marker.at(-1) === marker.at(-1);
  return follows ? Math.min(previous.number! + 1, MAX_ITEM_NUMBER) : parseInt(marker);
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}
