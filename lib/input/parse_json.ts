import { InputError } from "./input_error.ts";
import { figure } from "./wording.ts";

// `{},` is three bytes, and about a hundred once parsed.
const MAX_VALUES = 1_000_000;

/** `JSON.parse`, failing with an `InputError` that keeps the parser's account of where and why. */
export function parseJson(text: string): unknown {
  if (text.length > MAX_VALUES && countValues(text) > MAX_VALUES) {
    const message = `More than ${
      figure(MAX_VALUES)
    } values or levels, past every limit. Send fewer.`;
    throw new InputError([{ path: "", message }]);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = text.trim() === "" ? "it is empty" : (error as SyntaxError).message;
    // The parser quotes the input, which may hold anything.
    const message = `Not valid JSON: ${reason.replace(/\p{Control}+/gu, " ")}. Send a JSON object.`;
    throw new InputError([{ path: "", message }]);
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
