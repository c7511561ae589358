import { split, textsOf } from "./split.ts";

/**
 * Cuts Markdown into strings of at most `limit` UTF-16 units, closing and reopening fences. Throws
 * a `RangeError` where `split` is not ready.
 *
 * @example
 * ```ts
 * import { splitRespectingFence } from "../mod.ts";
 *
 * splitRespectingFence("~~~sh\ncd app\nmake\n~~~", 16);
 * // ["~~~sh\ncd app\n~~~", "~~~sh\nmake\n~~~"]
 * ```
 */
export function splitRespectingFence(text: string, limit: number): string[] {
  return textsOf(split(text, { limit }));
}
