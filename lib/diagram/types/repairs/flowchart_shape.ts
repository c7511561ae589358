import { change, groups, pieceAt } from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";

/** A node's brackets and what they hold. */
interface NodeShape {
  /** The label, with its quotes if it has any. */
  label: SourcePiece;
  end: number;
  /** The edits that close it as it was opened. */
  corrections?: SourcePiece[];
}

const CLOSERS: Record<string, string> = { "[": "]", "(": ")", "{": "}", ">": "]" };

// The opening and closing brackets of each shape, longest first. A slanted shape may close with
// either slash.
const BRACKETS = [
  ["(((", ")))"],
  ["((", "))"],
  ["([", "])"],
  ["(-", "-)"],
  ["[[", "]]"],
  ["[(", ")]"],
  ["[/", "/]"],
  ["[/", "\\]"],
  ["[\\", "\\]"],
  ["[\\", "/]"],
  ["{{", "}}"],
  ...Object.entries(CLOSERS),
] as [open: string, close: string][];

// Matches syntax inside a label, which suggests that its closing bracket or quote is missing.
const RUNS_ON = /--[->]|==>|\.->|[\])}] *[&;] *\w+[[({]/;
// What may follow a node.
const NEXT = /(?=[ \t]*(?:$|;|:::|& |<?(?:--|==|-\.)))/;
// A label whose end is plain although its brackets do not match. The groups are the opening
// brackets, the label and whatever closes it.
const [QUOTED_IN_ODD_BRACKETS, UNPAIRED] = [
  /^([[({]+[/\\]?)("[^"]*")([/\\]?[\])}]+)/,
  /^([[({]+)("[^"]*"(?= *[-=])|"?[^"[\](){}]+(?=[\])}]))([\])}]*)/,
].map(({ source }) => new RegExp(source + NEXT.source, "d")) as [RegExp, RegExp];
const MAX_MALFORMED_LABEL_LENGTH = 1000;

/**
 * Finds the end of the shape that opens at an offset, as its author intended it. Undefined where
 * that is ambiguous.
 *
 *     [call f(x[0])]     ("say "hi"")     [(a) or (b)]     [/api/users]
 */
export function readShape(source: string, start: number): NodeShape | undefined {
  const line = source.slice(start, start + MAX_MALFORMED_LABEL_LENGTH).split("\n", 1)[0]!;
  return reclosedShape(pieceAt(start, line), QUOTED_IN_ODD_BRACKETS) ??
    quotedShape(source, start) ??
    bareShape(source, start) ?? reclosedShape(pieceAt(start, line), UNPAIRED);
}

/** Reads a shape by its opening brackets, and closes it to match: `[("x"]` → `[("x")]`. */
function reclosedShape(line: SourcePiece, pattern: RegExp): NodeShape | undefined {
  const [opener, label, closer] = groups(line, pattern);
  const closers = BRACKETS.filter(([open]) => open === opener?.text).map(([, close]) => close);
  if (!label || !closer || !closers[0] || closers.includes(closer.text) && /"$/.test(label.text)) {
    return undefined;
  }
  if (!label.text.endsWith('"') && RUNS_ON.test(label.text)) return undefined;
  // In `["f(x")]`, the bracket is the label's, and the quote came too early.
  const surplus = closer.text.slice(0, -closers[0].length);
  if (
    closer.text.endsWith(closers[0]) && !isBalanced(label.text) && isBalanced(label.text + surplus)
  ) {
    const text = label.text.replace(/"?$/, `${surplus}$&`);
    return {
      label,
      end: closer.end,
      corrections: [...change(label, text), ...change(closer, closers[0])],
    };
  }
  const quote = /^"[^"]*$/.test(label.text) ? '"' : "";
  return { label, end: closer.end, corrections: change(closer, quote + closers[0]) };
}

function quotedShape(source: string, start: number): NodeShape | undefined {
  for (const [open, close] of BRACKETS) {
    const from = start + open.length;
    if (!source.startsWith(`${open}"`, start)) continue;
    const shapeTo = (quote: number): NodeShape => (
      { label: pieceAt(from, source.slice(from, quote + 1)), end: quote + 1 + close.length }
    );
    const first = source.indexOf('"', from + 1);
    if (first > 0 && source.startsWith(close, first + 1)) return shapeTo(first);
    const line = source.slice(from, from + MAX_MALFORMED_LABEL_LENGTH).split("\n", 1)[0]!;
    let quote = 0;
    for (let tries = 0; tries < 8 && (quote = line.indexOf(`"${close}`, quote + 1)) > 0; tries++) {
      const inside = line.slice(1, quote);
      if (RUNS_ON.test(inside)) break;
      if (isBalanced(inside)) return shapeTo(from + quote);
    }
  }
}

function bareShape(source: string, start: number): NodeShape | undefined {
  const closer = CLOSERS[source[start]!]!;
  const opener = closer === "]" ? "[" : source[start];
  let end = start + 1;
  for (let depth = 1; depth > 0; end++) {
    if (end === source.length) return undefined;
    depth += source[end] === opener ? 1 : source[end] === closer ? -1 : 0;
  }
  const whole = source.slice(start, end);
  const inside = ([open, close]: [string, string]): string =>
    whole.slice(open.length, -close.length);
  const brackets = BRACKETS.find((pair) =>
    whole.startsWith(pair[0]) && whole.endsWith(pair[1]) &&
    (pair[0].length === 1 || (inside(pair) !== "" && isBalanced(inside(pair))))
  )!;
  const text = inside(brackets);
  const loneQuote = /^\s*"[^"]*$/.test(text);
  const ranOn = RUNS_ON.test(text) && (text.includes("\n") || !isBalanced(text));
  if (loneQuote || ranOn) return undefined;
  return { label: pieceAt(start + brackets[0].length, text), end };
}

/** Whether every bracket in a text is closed by its own kind. */
export function isBalanced(text: string): boolean {
  const open: string[] = [];
  for (const [bracket] of text.matchAll(/[()[\]{}]/g)) {
    if (CLOSERS[bracket]) open.push(CLOSERS[bracket]);
    else if (open.pop() !== bracket) return false;
  }
  return open.length === 0;
}
