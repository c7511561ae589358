import type { HostRequest } from "../../../lib/forms/host.ts";
import { type RenderResult, renderResult } from "../../../lib/forms/result.ts";
import { EnvironmentError } from "../environment_error.ts";
import type { BrowserCalls } from "./messages.ts";
import {
  DEFAULT_WORKER,
  startWorker,
  type WorkerDeath,
  type WorkerProcess,
} from "./start_worker.ts";

/** Draws diagrams in a worker process, started when first needed and replaced when it ends. */
interface DrawingWorker {
  /** Draws a diagram, and once more in a new worker if this one dies. Calls must not overlap. */
  draw(request: HostRequest, page: BrowserCalls, signal: AbortSignal): Promise<RenderResult>;
  /** Ends the worker at once. The next diagram starts another. */
  kill(): Promise<void>;
}

/** What a worker runs, and in how much memory and processor time for a diagram. */
export interface DrawingWorkerOptions {
  /** `main.ts`, where a bundler has put it elsewhere. */
  workerProgram?: URL;
  maxWorkerMegabytes?: number;
  maxWorkerSeconds?: number;
  /** A worker that the caller has started already, to use first. */
  startedWorker?: WorkerProcess;
}

/** Makes a drawing worker. Its process is not started until it is used. */
export function createDrawingWorker({
  workerProgram: program = DEFAULT_WORKER.program,
  maxWorkerMegabytes = DEFAULT_WORKER.maxBytes / 1e6,
  maxWorkerSeconds: maxSeconds = DEFAULT_WORKER.maxSeconds,
  startedWorker,
}: DrawingWorkerOptions): DrawingWorker {
  const maxBytes = maxWorkerMegabytes * 1e6;
  let running = startedWorker;

  const kill = async (): Promise<void> => {
    const ending = running;
    running = undefined;
    await ending?.kill();
  };

  const attempt = async (
    request: HostRequest,
    page: BrowserCalls,
  ): Promise<RenderResult | WorkerDeath> => {
    const worker = running ??= startWorker({ program, maxBytes, maxSeconds });
    let reusable = false;
    try {
      let message = await worker.ask({ request });
      while ("call" in message) {
        const answer = await Reflect.apply(page[message.call], page, message.args);
        message = await worker.ask({ answer });
      }
      if ("died" in message) return message;
      if ("stack" in message) throw new Error(`Drawing failed in the worker: ${message.stack}`);
      // What a large diagram leaves behind must not count against the next one.
      reusable = message.residentBytes < maxBytes * 0.6;
      return message.result;
    } finally {
      if (!reusable) await kill();
    }
  };

  return {
    kill,
    async draw(request, page, signal) {
      for (let tries = 1;; tries++) {
        signal.throwIfAborted();
        signal.addEventListener("abort", kill);
        const outcome = await attempt(request, page)
          .finally(() => signal.removeEventListener("abort", kill));
        if (!("died" in outcome)) return outcome;
        if (outcome.outOf) {
          const bounds = { memory: `${maxWorkerMegabytes} MB`, time: `${maxSeconds} s` };
          const message = `Drawing this needs more than ${bounds[outcome.outOf]}. Split it.`;
          return renderResult(request.form, { defects: [{ code: "too-complex", message }] });
        }
        if (tries < 2) continue;
        throw new EnvironmentError(
          `The process that draws diagrams ended twice in a row (${outcome.died}). Try again.`,
        );
      }
    },
  };
}
