import { InputError, refuse } from "./input_error.ts";
import { figure } from "../text/wording.ts";
import { jsonIn } from "./json_in.ts";

// Bounds the memory of parsing: `{},` is three bytes, and about a hundred once parsed.
const MAX_VALUES = 1_000_000;

/** `JSON.parse`, failing with an `InputError` that keeps the parser's account of where and why. */
export function parseJson(text: string): unknown {
  assertFewValues(text);
  const value = jsonIn(text);
  if (value !== undefined) return value;
  const reason = text.trim() === "" ? "it is empty" : faultIn(text);
  refuse("", `Not valid JSON: ${reason}. Send a JSON object.`);
}

/** `parseJson` for text that a person is editing: its error has a line and a column. */
export function parseEditedJson(text: string): unknown {
  assertFewValues(text);
  const value = jsonIn(text);
  if (value !== undefined) return value;
  const lines = text.slice(0, errorOffset(text)).split(/\r\n?|\n/);
  const reason = faultIn(text)!.replace(/(?: in JSON)? at position .*|, (?:\.{3})?".*/s, "");
  const place = { line: lines.length, column: [...lines.at(-1)!].length + 1 };
  throw new InputError([{ path: "", message: `Not valid JSON. ${reason}.`, ...place }]);
}

/**
 * Returns the length of the longest start of a text that JSON could go on from. V8 gives no position
 * for an unexpected token, so it is found by halving.
 */
function errorOffset(text: string): number {
  const couldGoOn = (start: string): boolean => {
    const fault = faultIn(start);
    const [, position] = / at position (\d+)(?: \(.*\))?$/.exec(fault ?? "") ?? [];
    return !fault || fault.startsWith("Unexpected end") || Number(position) >= start.length;
  };
  let [good, bad] = [0, text.length + 1];
  while (bad - good > 1) {
    const middle = (good + bad) >>> 1;
    if (couldGoOn(text.slice(0, middle))) good = middle;
    else bad = middle;
  }
  return good;
}

function assertFewValues(text: string): void {
  if (text.length <= MAX_VALUES || countValues(text) <= MAX_VALUES) return;
  refuse("", `More than ${figure(MAX_VALUES)} values or levels, past every limit. Send fewer.`);
}

/** What is wrong with a string that opens like a JSON object or array, if anything. */
export function brokenJson(value: unknown): string | undefined {
  return typeof value === "string" && /^\s*[[{]/.test(value) ? faultIn(value) : undefined;
}

/** The parser's message, if it refuses a text, without any control character that it quotes. */
function faultIn(text: string): string | undefined {
  try {
    JSON.parse(text);
  } catch (error) {
    return (error as SyntaxError).message.replace(/\p{Control}+/gu, " ");
  }
}

/** Counts the commas and openers that stand outside strings. */
function countValues(json: string): number {
  let values = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (!inString && (char === "," || char === "[" || char === "{")) values++;
  }
  return values;
}
