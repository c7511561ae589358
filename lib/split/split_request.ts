import * as z from "zod";
import { pacer } from "../async/pacer.ts";
import { isRecord } from "../input/is_record.ts";
import { parseInput } from "../input/parse_input.ts";
import { type SplitOptions, splitOptionsSchema } from "./options.ts";
import { finish, type SplitResult } from "./split.ts";
import { Splitter } from "./splitter.ts";

const STEP = 2 ** 18;

/** The text and its options in one object, as HTTP and MCP take them. */
export const splitRequestSchema = z.strictObject({
  text: z.string().describe("The text to split."),
  ...splitOptionsSchema.shape,
});

/**
 * Splits a request from the wire. Its own options win over the defaults. Other requests run meanwhile,
 * and an abort stops it.
 */
export async function splitRequest(
  request: unknown,
  { defaults, signal, pause }: {
    defaults?: SplitOptions;
    signal?: AbortSignal;
    pause?(): Promise<void>;
  } = {},
): Promise<SplitResult> {
  const merged = isRecord(request) ? { ...defaults, ...request } : request;
  const { value: { text, ...settings }, warnings } = parseInput(splitRequestSchema, merged);
  const splitter = new Splitter(settings, { warnings });
  const pace = pacer(signal, pause);
  let done = 0;
  while (text.length - done > STEP && !splitter.failed) {
    splitter.hold(text.slice(done, done += STEP));
    await pace();
  }
  return finish(splitter, text.slice(done));
}
