import { parseInput } from "../../../lib/input/parse_input.ts";
import { type SplitOptions, splitOptionsSchema } from "../../../lib/split/options.ts";
import { type Part, partHeader } from "../../../lib/split/part.ts";
import { split } from "../../../lib/split/split.ts";
import { Splitter } from "../../../lib/split/splitter.ts";
import type { PartsResult } from "../../messages/show_parts.ts";
import type { LogStore } from "./log_store.ts";

/**
 * Splits a log. One that is too long for memory is split twice: first for the verdict and the number
 * of parts, and again as its parts are read.
 */
export async function splitLog(log: LogStore, options: SplitOptions): Promise<PartsResult> {
  if (log.text !== undefined) return split(log.text, options);
  const { value: settings, warnings } = parseInput(splitOptionsSchema, options);
  const trial = new Splitter(settings, { warnings });
  let length = 0;
  for await (const _ of partsOf(log, trial)) length++;
  if (trial.failed) return { ...trial.verdict(), parts: [] };

  async function* numbered(): AsyncGenerator<Part> {
    let number = 0;
    for await (const part of partsOf(log, new Splitter(settings))) {
      yield settings.header && length > 1 ? withTotal(part, { number: ++number, length }) : part;
    }
  }
  return { ...trial.verdict(), parts: { length, [Symbol.asyncIterator]: numbered } };
}

async function* partsOf(log: LogStore, splitter: Splitter): AsyncGenerator<Part> {
  for await (const text of log.read()) {
    yield* splitter.push(text);
    if (splitter.failed) return;
  }
  yield* splitter.close();
}

/** A streamed part's header has no total, but there is room for one. */
function withTotal(part: Part, { number, length }: { number: number; length: number }): Part {
  const text = partHeader(number, length) + part.text.slice(partHeader(number).length);
  return { ...part, text, size: part.size + text.length - part.text.length };
}
