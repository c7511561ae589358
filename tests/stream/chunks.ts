import { setImmediate } from "node:timers";

/** Cuts bytes or text into chunks of the given sizes, which are used in turn. */
export function cut<Whole extends string | Uint8Array>(whole: Whole, sizes: number[]): Whole[] {
  const chunks: Whole[] = [];
  for (let at = 0; at < whole.length;) {
    const end = at + sizes[chunks.length % sizes.length]!;
    chunks.push(whole.slice(at, end) as Whole);
    at = end;
  }
  return chunks;
}

export function bytes(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** A source that the test feeds by hand, and that is idle in between. */
export function tap<Chunk>(): {
  stream: ReadableStream<Chunk>;
  controller: ReadableStreamDefaultController<Chunk>;
  cancelled: boolean;
} {
  let controller!: ReadableStreamDefaultController<Chunk>;
  const stream = new ReadableStream<Chunk>({
    start: (given) => void (controller = given),
    cancel: () => void (source.cancelled = true),
  });
  const source = { stream, controller, cancelled: false };
  return source;
}

/** Lets everything run that is not waiting for a timer or for the outside. */
export function settle(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
