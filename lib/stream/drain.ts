import { InputError } from "../input/input_error.ts";
import { counted, quote } from "../input/wording.ts";
import { decoderFor, type Decoding } from "./decoder.ts";
import { openSource, type Source } from "./source.ts";
import { reasonOf, StreamError, type StreamErrorCode } from "./stream_error.ts";

/** What every way of reading a stream takes. */
export interface ReadOptions extends Decoding {
  /** Receives the exact bytes. Reading waits for it, and a stream is left open. */
  echo?: ((bytes: Uint8Array) => unknown) | WritableStream<Uint8Array>;
  /** Reading fails with `too-large` at the first byte past this. */
  maxBytes?: number;
  /** Reading fails with `aborted`, even while the source is idle. */
  signal?: AbortSignal;
}

/** The loop's own options. */
export interface DrainOptions extends ReadOptions {
  capture: boolean;
  /** Gets each chunk's text, and last what the decoder still held. Reading waits for it. */
  onText?(text: string, last: boolean): unknown;
  /** Whether a chunk may be text already. It then goes to `onText` alone. */
  acceptStrings?: boolean;
}

/** The one loop that reads a stream. Returns the captured text, or null without capture. */
export async function drain(
  source: Source<Uint8Array | string> | null | undefined,
  options: DrainOptions,
): Promise<string | null> {
  const { capture, echo, onText, maxBytes = Infinity, signal } = options;
  assertCount("maxBytes", { value: maxBytes, least: 0 });
  const decoder = decoderFor(options);
  if (source === null || source === undefined) return capture ? "" : null;

  const captured = capture ? new ByteStore() : undefined;
  const fail = (code: StreamErrorCode, message: string, cause?: unknown): StreamError => {
    // Streaming leaves out a character that was cut short, so the text is a true beginning.
    const lenient = decoderFor({ encoding: options.encoding });
    const partial = captured ? lenient.decode(captured.bytes, { stream: true }) : null;
    return new StreamError(message, { code, partial, cause });
  };
  const aborted = () => fail("aborted", "Reading was aborted.", signal?.reason);
  const decode = (bytes: Uint8Array | undefined, stream: boolean): string => {
    try {
      return decoder.decode(bytes, { stream });
    } catch (cause) {
      if (!decoder.fatal || !(cause instanceof TypeError)) throw cause;
      const message = `The bytes are not valid ${decoder.encoding}. Give their real encoding.`;
      throw fail("invalid-bytes", message, cause);
    }
  };
  // Strict bytes that nobody asked to see as text are still checked.
  const decodesChunks = onText !== undefined || (decoder.fatal && !capture);
  const writer = typeof echo === "object" ? echo.getWriter() : undefined;

  const read = async (reader: { read(): Promise<IteratorResultLike> }): Promise<string | null> => {
    let room = maxBytes;
    while (!signal?.aborted) {
      let next: IteratorResultLike;
      try {
        next = await reader.read();
      } catch (cause) {
        throw fail("source-failed", `The source failed: ${reasonOf(cause)}`, cause);
      }
      if (signal?.aborted) break;
      if (next.done) {
        const rest = decodesChunks ? decode(undefined, false) : "";
        if (onText) await onText(rest, true);
        return captured ? decode(captured.bytes, false) : null;
      }
      if (typeof next.value === "string" && options.acceptStrings) {
        await onText?.(next.value, false);
        continue;
      }
      const chunk = asBytes(next.value);
      const bytes = chunk.length > room ? chunk.subarray(0, room) : chunk;
      room -= chunk.length;
      captured?.add(bytes);
      // Decoded after the echo, so that even bytes which fail a strict read are echoed.
      if (echo && bytes.length > 0) {
        await (typeof echo === "function" ? echo(bytes) : writer!.write(bytes));
      }
      const text = decodesChunks ? decode(bytes, true) : "";
      if (onText && text && !signal?.aborted) await onText(text, false);
      if (room < 0) {
        throw fail("too-large", `The input is over the limit of ${counted(maxBytes, "byte")}.`);
      }
    }
    throw aborted();
  };

  // One race for the whole read: a race for each chunk would pile up on the signal's promise.
  const interrupted = Promise.withResolvers<never>();
  const interrupt = () => interrupted.reject(aborted());
  let reader;
  try {
    reader = openSource(source);
    signal?.addEventListener("abort", interrupt);
    const text = await Promise.race([read(reader), interrupted.promise]);
    reader.close();
    return text;
  } catch (error) {
    reader?.cancel(error);
    throw error;
  } finally {
    signal?.removeEventListener("abort", interrupt);
    writer?.releaseLock();
  }
}

type IteratorResultLike = { done?: false; value: unknown } | { done: true };

/** Throws unless the option is a whole number from `least` up, or Infinity. */
export function assertCount(
  path: string,
  { value, least }: { value: number; least: number },
): void {
  if (value === Infinity || (Number.isInteger(value) && value >= least)) return;
  const message = `Expected a whole number of at least ${least}, but got ${quote(value)}.`;
  throw new InputError([{ path, message }]);
}

function asBytes(chunk: unknown): Uint8Array {
  if (chunk instanceof Uint8Array) return chunk;
  if (chunk instanceof ArrayBuffer) return new Uint8Array(chunk);
  if (ArrayBuffer.isView(chunk)) {
    return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  }
  const kind = typeof chunk === "string" ? "a string" : quote(chunk);
  const message = `Expected chunks of bytes, but got ${kind}. Pass the stream undecoded.`;
  throw new InputError([{ path: "source", message }]);
}

/** Copies what it is given, since a source may fill the same buffer again. */
class ByteStore {
  #buffer = new Uint8Array(0);
  #length = 0;

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.#length);
  }

  add(bytes: Uint8Array): void {
    const length = this.#length + bytes.length;
    if (length > this.#buffer.length) {
      const larger = new Uint8Array(Math.max(length, 2 * this.#length));
      larger.set(this.bytes);
      this.#buffer = larger;
    }
    this.#buffer.set(bytes, this.#length);
    this.#length = length;
  }
}
