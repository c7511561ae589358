import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { extname } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { EnvironmentError } from "../environment_error.ts";
import { type HostMessage, LATE_WASM_TIERING, type WorkerMessage } from "./messages.ts";
import type { WorkerBounds } from "./watchdog.ts";

/** A worker process, which answers each message with one of its own. */
export interface WorkerProcess {
  /** Gives the worker's answer, or how it died. Calls must not overlap. */
  ask(message: HostMessage): Promise<WorkerMessage | WorkerDeath>;
  /** Ends the process, whatever it is doing, and resolves when it has gone. */
  kill(): Promise<void>;
}

/** Why a worker process has ended. */
export interface WorkerDeath {
  died: string;
  /** Which of its bounds it passed, if one. */
  outOf?: "memory" | "time";
}

/** What a worker runs, and within which bounds, unless its host says otherwise. */
export const DEFAULT_WORKER: WorkerBounds & { program: URL } = {
  program: new URL(`main${extname(import.meta.url)}`, import.meta.url),
  // With the host and the browser, this fits the 1,024 MB of a Netlify function.
  maxBytes: 512e6,
  // Unlike the host's deadline, this does not depend on how busy the machine is, so the diagram is to
  // blame. On Netlify's half a processor it still comes first.
  maxSeconds: 10,
};

// Deno ignores a flag that the worker sets itself, and gives it so small a young generation that
// loading is full of collections. These save a quarter of the first picture's processor time.
const DENO_FLAGS = process.versions.deno ? [LATE_WASM_TIERING, "--min-semi-space-size=8"] : [];

/**
 * Starts a worker. It is a process and not a thread because Deno cannot stop a thread in the middle
 * of a computation, and cannot exit before it ends. An idle worker does not keep this process alive.
 */
export function startWorker({ program, ...bounds } = DEFAULT_WORKER): WorkerProcess {
  const child = fork(
    fileURLToPath(program),
    [JSON.stringify({ hostPid: process.pid, ...bounds })],
    {
      // A small heap is collected often. V8 lets a large one fill with the garbage of hundreds of
      // diagrams, which looks like a leak and would bring in the watchdog.
      execArgv: [
        `--max-old-space-size=${Math.round(bounds.maxBytes * 0.75 / 2 ** 20)}`,
        ...DENO_FLAGS,
      ],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    },
  );
  if (child.pid === undefined) return neverStarted(child);
  let outOf: WorkerDeath["outOf"];
  // V8 and the watchdog both say so before they end the process.
  child.stderr!.on("data", (said) => {
    outOf ??= (["memory", "time"] as const).find((bound) =>
      String(said).toLowerCase().includes(`out of ${bound}`)
    );
  });
  let death: WorkerDeath | undefined;
  let answer: (message: WorkerMessage | WorkerDeath) => void = () => {};
  // Not the child's "close", which Deno never emits once a message has failed to reach it.
  const exited = new Promise<string>((resolve) =>
    child.on("exit", (code, signal) => resolve(signal ?? `exit code ${code}`))
  );
  const ended = Promise.all([exited, once(child.stderr!, "close")])
    .then(([died]) => answer(death = { died, outOf }));
  // Such as a message that the worker's death cut short. Its exit says what happened.
  child.on("error", () => child.kill("SIGKILL"));
  child.on("message", (json: string) => answer(JSON.parse(json)));
  const handles = [child, child.channel, child.stderr as Socket];
  for (const handle of handles) handle?.unref();

  return {
    ask(message) {
      if (death) return Promise.resolve(death);
      // As text, which keeps a lone surrogate under Deno too. A failure to send shows as a death.
      child.send(JSON.stringify(message), () => {});
      return new Promise((resolve) => answer = resolve);
    },
    kill() {
      if (!death) { for (const handle of handles) handle?.ref(); }
      child.kill("SIGKILL");
      return ended;
    },
  };
}

/** Stands in for a worker that the system would not start, and throws the reason when asked. */
function neverStarted(child: ChildProcess): WorkerProcess {
  const failed = once(child, "error");
  // Deno writes a temp file for its child, and reports any failure to do so as a missing program.
  const advice = process.versions.deno
    ? `Deno needs --allow-run for it, and room in ${tmpdir()} or another TMPDIR`
    : "Try again";
  return {
    async ask() {
      const [{ message }] = await failed;
      throw new EnvironmentError(
        `The process that draws diagrams did not start (${message}). ${advice}.`,
      );
    },
    kill: () => Promise.resolve(),
  };
}
