import type { z } from "zod";
import { refuse } from "../../lib/input/input_error.ts";
import { parseInput } from "../../lib/input/parse_input.ts";

/**
 * Options from the query string. Everything there is text, so reading it as a number deserves no
 * warning. A bare `?name` means true, where the option can be true.
 */
export function parseQuery<Options>(
  request: Request,
  schema: z.ZodType<Options> & Pick<z.ZodObject, "shape">,
): Options {
  const isSwitch = (name: string): boolean =>
    Object.hasOwn(schema.shape, name) && schema.shape[name].safeParse(true).success;
  const entries = [...new URL(request.url).searchParams]
    .map(([name, value]) => [name, value === "" && isSwitch(name) ? true : value]);
  return parseInput(schema, Object.fromEntries(entries)).value;
}

/** Refuses any query string. Ignoring `?to=discord` would give a ready result that is wrong. */
export function assertNoQuery({ url }: Request): void {
  if (!/\?./.test(url)) return;
  refuse("", "This route takes no query. Put the options in the JSON body.");
}
