/** Runs jobs one at a time, in order. */
interface Queue {
  /** Undefined if too many are waiting. A job that is aborted while it waits gives up its place. */
  run<Value>(job: () => Promise<Value>, signal?: AbortSignal): Promise<Value> | undefined;
  /** Resolves once every job so far has ended. */
  drained(): Promise<unknown>;
}

/** A queue with room for this many jobs besides the one that is running. */
export function createQueue(room: number): Queue {
  const pending = new Set<object>();
  let last: Promise<unknown> = Promise.resolve();
  return {
    drained: () => last,
    run(job, signal) {
      if (pending.size > room) return undefined;
      return new Promise((resolve, reject) => {
        const place = {};
        const leave = (): void => {
          pending.delete(place);
          reject(signal?.reason);
        };
        pending.add(place);
        signal?.addEventListener("abort", leave);
        last = last.then(() => {
          signal?.throwIfAborted();
          return job();
        }).finally(() => {
          pending.delete(place);
          signal?.removeEventListener("abort", leave);
        }).then(resolve, reject);
      });
    },
  };
}
