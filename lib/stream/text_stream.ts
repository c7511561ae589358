import { drain, type ReadOptions } from "./drain.ts";
import type { Source } from "./source.ts";

/**
 * The drain as a stream of decoded text with its line endings intact, for our own pipelines:
 *
 *     textStream(body, { maxBytes }).pipeThrough(new CleanLogStream()).pipeThrough(splitStream)
 *
 * It reads one chunk ahead at most. A failure errors it with what `consumeStream` would throw, after
 * all the text before it has been read; cancelling it releases the source. Count bytes with `echo`.
 */
export function textStream(
  source: Source<Uint8Array> | null,
  options: ReadOptions = {},
): ReadableStream<string> {
  const cancelled = new AbortController();
  const signal = AbortSignal.any([cancelled.signal, ...options.signal ? [options.signal] : []]);
  let wanted = Promise.withResolvers<void>();
  return new ReadableStream<string>({
    start(controller) {
      const onText = (text: string): Promise<void> | undefined => {
        if (text === "") return;
        wanted = Promise.withResolvers();
        controller.enqueue(text);
        return wanted.promise;
      };
      drain(source, { ...options, signal, capture: false, onText })
        .then(() => controller.close())
        .catch((error) => controller.error(error));
    },
    pull: () => wanted.resolve(),
    cancel: (reason) => cancelled.abort(reason),
  }, { highWaterMark: 0 });
}
