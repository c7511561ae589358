import { split, textsOf } from "./split.ts";

/**
 * Cuts plain text after the last newline that fits in `limit` UTF-16 units. The strings join back
 * to the text exactly. Throws a `RangeError` where `split` is not ready.
 *
 * @example
 * ```ts
 * import { chunkByLines } from "../mod.ts";
 *
 * chunkByLines("one\ntwo\nthree", 9); // ["one\ntwo\n", "three"]
 * ```
 */
export function chunkByLines(text: string, limit: number): string[] {
  return textsOf(split(text, { limit, syntax: "plain" }));
}
