import type { Artifact } from "../artifact.ts";
import type { Finding, Verdict } from "../result.ts";
import { reasonOf } from "./stream_error.ts";

/** What `send` and `edit` are told about a part besides its text. */
export interface PartInfo {
  /** Counted from 1. */
  index: number;
  /** Absent while the end is unknown, as it is in a relay. */
  total?: number;
  attachments: Artifact[];
}

/** A part on its way. To send it yourself: `({ text, ...part }) => send(text, part)`. */
export interface Message extends PartInfo {
  text: string;
}

/** The verdict on some text, and what became of its parts. */
export interface DeliveryResult<Part extends Message = Message> extends Verdict {
  delivered: Part[];
  /** In order, starting with the part that failed. */
  undelivered: Part[];
}

/** How parts leave. */
export interface DeliveryOptions<Handle = unknown> {
  /** Posts one part. Throw an error with `retryAfterMs` to have it tried again after that wait. */
  send(text: string, part: PartInfo): Handle | Promise<Handle>;
  /** How often one part is tried again; 5 by default. */
  maxRetries?: number;
  /** Stops delivery after the call in flight, and ends any wait. */
  signal?: AbortSignal;
}

/** The longest delay that `setTimeout` honours. It would run a longer one at once. */
export const LONGEST_WAIT_MS = 2 ** 31 - 1;

/**
 * Runs calls to the outside one at a time, in order. After a failure it runs none until it is
 * restarted: a call that failed may still have arrived, so only a stated wait earns another try.
 */
export class DeliveryQueue {
  /** Why the queue has stopped, if it has. */
  failure: { cause: unknown } | undefined;
  #last: Promise<unknown> = Promise.resolve();
  readonly #maxRetries: number;
  readonly #signal: AbortSignal | undefined;

  constructor({ maxRetries = 5, signal }: Omit<DeliveryOptions, "send">) {
    this.#maxRetries = maxRetries;
    this.#signal = signal;
  }

  /** Resolves to whether the call went through, and never rejects. */
  add(call: () => unknown): Promise<boolean> {
    const done = this.#last.then(() => this.#run(call));
    this.#last = done;
    return done;
  }

  async #run(call: () => unknown): Promise<boolean> {
    for (let retries = 0; !this.failure; retries++) {
      try {
        this.#signal?.throwIfAborted();
        await call();
        return true;
      } catch (cause) {
        const wait = retries < this.#maxRetries && !this.#signal?.aborted && retryAfter(cause);
        if (wait === false) this.failure = { cause };
        else await pause(wait, this.#signal);
      }
    }
    return false;
  }
}

/** The defect for a queue that has stopped. */
export function deliveryDefect({ cause }: { cause: unknown }): Finding {
  const message = `Delivery stopped: ${reasonOf(cause).replace(/\.$/, "")}. ` +
    "The parts still to send are under `undelivered`, in order.";
  return { code: "delivery-failed", message };
}

/** Waits, but no longer than until the signal aborts. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    signal?.addEventListener("abort", finish);
    if (signal?.aborted) finish();
  });
}

function retryAfter(error: unknown): number | false {
  const ms: unknown = Reflect.get(Object(error), "retryAfterMs");
  return typeof ms === "number" && ms >= 0 && ms <= LONGEST_WAIT_MS && Math.ceil(ms);
}
