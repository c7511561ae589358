/** One request's place in the line. */
export interface Turn {
  /** Joins the line, and resolves at its front. */
  wait(): Promise<void>;
  /** Lets the next one go. Harmless if this one never joined. */
  end(): void;
}

/**
 * A line for large requests. One can take hundreds of megabytes, so a few at once would pass what
 * the platform allows. A turn lapses after `leaseMs`, so that a slow upload cannot block the rest.
 */
export function createTurns(leaseMs = 10_000): () => Turn {
  let last: Promise<unknown> = Promise.resolve();
  return () => {
    let letGo: (() => void) | undefined;
    let lease: ReturnType<typeof setTimeout> | undefined;
    let ended = false;
    return {
      async wait() {
        const ahead = last;
        const done = new Promise<void>((resolve) => letGo = resolve);
        last = ahead.then(() => done);
        await ahead;
        if (!ended) lease = setTimeout(letGo!, leaseMs);
      },
      end() {
        ended = true;
        clearTimeout(lease);
        letGo?.();
      },
    };
  };
}
