import { assertCount, drain, type ReadOptions } from "./drain.ts";
import { lineEmitter } from "./line_emitter.ts";
import type { Source } from "./source.ts";

/** How to read a stream, and who else sees it. */
export interface ConsumeOptions extends ReadOptions {
  /** Whether to keep the text and return it; true by default. Without it, memory stays flat. */
  capture?: boolean;
  /** Gets each line without its ending. Reading waits for a promise that it returns. */
  onLine?(line: string): unknown;
  /** A longer line comes in pieces. In UTF-16 units; 1,048,576 by default. */
  maxLineLength?: number;
}

type Bytes = Source<Uint8Array> | null;

/**
 * Reads bytes to their end and returns them as text, or null with `capture: false`. A null stream
 * counts as empty. A failed read releases the source and throws `StreamError`; an error from `echo`
 * or `onLine` releases it too, and is thrown as it is.
 *
 * @example
 * ```ts
 * import { consumeStream } from "../mod.ts";
 *
 * const { body } = new Response("compiling\r\ndone");
 * const text = await consumeStream(body, { onLine: (line) => console.log(line) });
 * ```
 */
export function consumeStream(
  stream: Bytes,
  options?: ConsumeOptions & { capture?: true },
): Promise<string>;
export function consumeStream(
  stream: Bytes,
  options: ConsumeOptions & { capture: false },
): Promise<null>;
export function consumeStream(stream: Bytes, options?: ConsumeOptions): Promise<string | null>;
export async function consumeStream(
  stream: Bytes,
  options: ConsumeOptions = {},
): Promise<string | null> {
  const { capture = true, onLine, maxLineLength = 2 ** 20, ...reading } = options;
  assertCount("maxLineLength", { value: maxLineLength, least: 1 });
  const onText = onLine && lineEmitter({ onLine, maxLineLength, signal: reading.signal });
  return await drain(stream, { ...reading, capture, onText });
}
