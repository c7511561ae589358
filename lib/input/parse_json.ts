import { InputError } from "./input_error.ts";

/** `JSON.parse`, failing with an `InputError` that keeps the parser's account of where and why. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = text.trim() === "" ? "it is empty" : (error as SyntaxError).message;
    // The parser quotes the input, which may hold anything.
    const message = `Not valid JSON: ${reason.replace(/\p{Control}+/gu, " ")}. Send a JSON object.`;
    throw new InputError([{ path: "", message }]);
  }
}
