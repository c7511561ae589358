import type { FormName } from "../../lib/forms/request.ts";
import { environmentFailure, type RenderResult } from "../../lib/forms/result.ts";
import { drawDiagram } from "../../lib/forms/host.ts";
import { htmlPage } from "./browser/html_page.ts";
import { type BrowserSessionOptions, createSession } from "./browser/session.ts";
import { svgPage } from "./browser/svg_page.ts";
import type { ChromiumMermaid } from "./chromium_mermaid.ts";
import { EnvironmentError, environmentMessage } from "./environment_error.ts";
import { createQueue } from "./queue.ts";
import { createDrawingWorker, type DrawingWorkerOptions } from "./worker/drawing_worker.ts";

/** The limits that keep callers from waiting long on a busy or broken host. */
interface HostLimits {
  /** How many diagrams may wait. */
  maxWaiting: number;
  /** The time allowed for one diagram once it leaves the queue, a browser's start included. */
  deadlineMs: number;
}

/** Work that may use the browser. Its signal aborts at the deadline, or when the caller leaves. */
type HostJob = (signal: AbortSignal) => Promise<RenderResult>;

/** Makes a host that draws one diagram at a time, since all share one page. */
export function inProcessHost(
  options: BrowserSessionOptions & DrawingWorkerOptions,
  limits: HostLimits = { maxWaiting: 32, deadlineMs: 25_000 },
): ChromiumMermaid {
  const session = createSession(options);
  const worker = createDrawingWorker(options);
  const queue = createQueue(limits.maxWaiting);

  const withinDeadline = async (job: HostJob, callerLeft?: AbortSignal): Promise<RenderResult> => {
    const { deadlineMs } = limits;
    const deadline = new AbortController();
    const timer = setTimeout(() => {
      const seconds = deadlineMs / 1000;
      deadline.abort(new EnvironmentError(`The diagram was not done in ${seconds} s. Try again.`));
      void session.kill();
    }, deadlineMs);
    const signal = AbortSignal.any([deadline.signal, ...callerLeft ? [callerLeft] : []]);
    try {
      return await job(signal);
    } catch (error) {
      throw signal.reason ?? error;
    } finally {
      clearTimeout(timer);
    }
  };

  /** Runs a job in its turn. A failure of the environment becomes a result of this form. */
  const run = async (form: FormName, job: HostJob, signal?: AbortSignal): Promise<RenderResult> => {
    try {
      const busy = `${limits.maxWaiting} diagrams are waiting already. Try again in a moment.`;
      return await queue.run(() => withinDeadline(job, signal), signal) ??
        environmentFailure(form, busy);
    } catch (error) {
      signal?.throwIfAborted();
      const message = environmentMessage(error);
      if (!message) throw error;
      return environmentFailure(form, message);
    }
  };

  const close = async (): Promise<void> => {
    await queue.idle();
    await Promise.all([worker.kill(), session.kill()]);
  };
  return {
    [drawDiagram](request, callerLeft) {
      const draw: HostJob = (signal) =>
        worker.draw(request, { ...svgPage(session, signal), ...htmlPage(session, signal) }, signal);
      return run(request.form, draw, callerLeft);
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
