import * as z from "zod";
import { parseInput } from "../input/parse_input.ts";
import type { Verdict } from "../result/verdict.ts";
import { type SplitOptions, splitOptionsSchema } from "./options.ts";
import type { Part } from "./part.ts";
import { Splitter } from "./splitter.ts";

export type { Part };

/** The verdict on a split, and its parts. */
export interface SplitResult extends Verdict {
  /** Empty unless ready. */
  parts: Part[];
}

const textSchema = z.string();

/**
 * Cuts text into messages that each fit the limit and each read correctly alone.
 *
 * @example
 * ```ts
 * import { split } from "../mod.ts";
 *
 * const { status, parts } = split("All tests passed. ".repeat(200), { to: "discord" });
 * console.log(status, parts.map((part) => part.size)); // ready [ 1997, 1602 ]
 * ```
 */
export function split(text: string, options: SplitOptions = {}): SplitResult {
  const input = parseInput(textSchema, text, { at: ["text"] });
  const { value, warnings } = parseInput(splitOptionsSchema, options);
  return finish(new Splitter(value, { warnings: [...input.warnings, ...warnings] }), input.value);
}

/** Ends a text that has given no part yet. */
export function finish(splitter: Splitter, rest: string): SplitResult {
  const parts = splitter.close(rest, { withTotal: true });
  return { ...splitter.verdict(), parts: splitter.failed ? [] : parts };
}

/** The parts' texts. Throws a `RangeError` with the reason if the result is not ready. */
export function textsOf({ parts, defects: [defect] }: SplitResult): string[] {
  if (defect) throw new RangeError(defect.message, { cause: defect });
  return parts.map(({ text }) => text);
}
