import type { z } from "zod";
import { parseInput } from "../../lib/input/parse_input.ts";

/**
 * Options from the query string. Everything there is text, so reading it as a number deserves no
 * warning. A bare `?name` means true.
 */
export function parseQuery<Options>(request: Request, schema: z.ZodType<Options>): Options {
  const entries = [...new URL(request.url).searchParams];
  const given = Object.fromEntries(entries.map(([name, value]) => [name, value || true]));
  return parseInput(schema, given).value;
}
