import type { BudgetShare } from "./byte_budget.ts";

/** How long a client may send nothing, or read nothing. */
const STALL_MS = 30_000;

// While others wait for the memory that it holds, a client must move this much in this time, which
// is less than they will wait. Otherwise a byte now and then would keep them out for good.
const MIN_BYTES = 2 ** 17;
const MIN_BYTES_MS = 2000;
// Time is counted in ticks, and not read from the clock. However long the service is busy, that is one
// tick, and it reads and writes between any two. So a client has 100 chances to move `MIN_BYTES`.
const TICK_MS = 20;

/** A watch on a client that is sending a body, or reading an answer. */
interface ClientWatch {
  /** Records that this many bytes came or went. */
  moved(bytes: number): void;
  /** Stops the clock until the service has done this, since the client cannot go on meanwhile. */
  pauseFor<Value>(wait: Promise<Value>): Promise<Value>;
  end(): void;
}

/** Calls `onStall` once a client is too slow, with words such as `nothing for 30 s`. */
export function watchClient(
  onStall: (howLittle: string) => void,
  { stallMs = STALL_MS, share }: { stallMs?: number; share?: BudgetShare },
): ClientWatch {
  let [silentMs, slowMs, bytes, pauses] = [0, 0, 0, 0];
  const end = (): void => clearInterval(timer);
  const timer = setInterval(() => {
    if (pauses > 0) return;
    [silentMs, slowMs] = [silentMs + TICK_MS, slowMs + TICK_MS];
    const isSilent = silentMs > stallMs;
    if (!isSilent && !(slowMs > MIN_BYTES_MS && share?.keepsOthersWaiting)) return;
    end();
    const tooLittle = `under ${MIN_BYTES / 1024} KiB in ${MIN_BYTES_MS / 1000} s`;
    onStall(isSilent ? `nothing for ${stallMs / 1000} s` : `${tooLittle}, while others waited`);
  }, TICK_MS);
  return {
    end,
    moved(count): void {
      silentMs = 0;
      if ((bytes += count) >= MIN_BYTES) [slowMs, bytes] = [0, 0];
    },
    pauseFor(wait) {
      pauses++;
      return wait.finally(() => pauses--);
    },
  };
}
