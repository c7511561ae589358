import { z } from "zod";
import { isRecord } from "../lib/input/normalise.ts";
import { parseInput } from "../lib/input/parse_input.ts";
import { type SplitOptions, splitOptionsSchema } from "../lib/split/options.ts";
import { split, type SplitResult } from "../lib/split/split.ts";

/** The text and its options in one object, as HTTP and MCP take them. */
export const splitRequestSchema = z.strictObject({
  text: z.string().describe("The text to split."),
  ...splitOptionsSchema.shape,
});

/** Splits a request from the wire. Its own options win over the defaults. */
export function splitRequest(request: unknown, defaults: SplitOptions = {}): SplitResult {
  const merged = isRecord(request) ? { ...defaults, ...request } : request;
  const { value: { text, ...options }, warnings } = parseInput(splitRequestSchema, merged);
  const result = split(text, options);
  return { ...result, warnings: [...warnings, ...result.warnings] };
}
