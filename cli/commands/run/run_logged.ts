import { once } from "node:events";
import { constants } from "node:os";
import process from "node:process";
import { PassThrough, type Readable } from "node:stream";
import { cleanLog, type CleanLogOptions, logCleaner } from "../../../lib/log/clean_log.ts";
import { joinMasked, SecretMasker } from "../../../lib/log/secret_masker.ts";
import { textOf } from "../../../lib/stream/text_of.ts";
import { quote } from "../../../lib/text/wording.ts";
import { EXIT } from "../../exit.ts";
import { describeSystemError } from "../../files/system_error.ts";
import { diagnose } from "../../output.ts";
import { echoWithout } from "./echo.ts";
import { LogStore } from "./log_store.ts";
import { ProcessTree } from "./process_tree.ts";
import { mergingSpawner } from "./spawn_merged.ts";

/** The signals that stop the command rather than us. */
export const PASSED_ON: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

// How long a command has to end before it is killed. A cancelled job of GitHub Actions has 7.5 s.
const GRACE_MS = 3000;
// How long a command's own children may keep its output open before we let go, or say why we wait.
const LINGER_MS = 1000;
// More than the pipes between the command and us can hold.
const IN_TRANSIT_BYTES = 4 * 2 ** 20;
// `timeout` exits with this. A shell whose child was killed gives more: 128 plus the signal's number.
const TIMED_OUT_CODE = 124;

/** How to run a command, and what to hide in its output. */
export interface RunOptions extends CleanLogOptions {
  secrets: string[];
  encoding?: string;
  timeoutMs?: number;
  /** Whether a report is due, which neither an ignored signal nor a background process may hold up. */
  reports?: boolean;
  /** Gets the log as it grows. It may still hold a value that is announced later. */
  onText?(text: string): void;
}

/** How a command ended: with an exit code, or by a signal. */
export interface CommandExit {
  code: number | null;
  signal: NodeJS.Signals | null;
  durationMs: number;
  /** Set if it was ended for running out of time. */
  timedOut?: true;
  /** Why it never started, if it did not. */
  startFailure?: string;
}

/** What a command printed. */
interface CommandOutput {
  /** Cleaned and masked. The caller closes it. */
  log: LogStore;
  /** How many secrets were masked in it. */
  masked: number;
  /** The values that it named with `::add-mask::`. */
  announced: string[];
}

/** A command that has ended, and what it printed. */
export interface LoggedRun extends CommandExit, CommandOutput {}

/** Returns what `--json` says of a command. */
export function exitFields(
  { code, signal, durationMs, timedOut }: CommandExit,
): { exitCode: number } & Omit<CommandExit, "code"> {
  const exitCode = timedOut ? TIMED_OUT_CODE : signal ? 128 + constants.signals[signal] : code!;
  return { exitCode, signal, durationMs, ...timedOut && { timedOut } };
}

/** Runs a command without a shell, echoes its output, and keeps its cleaned log. */
export async function runLogged(
  [name = "", ...args]: string[],
  options: RunOptions,
): Promise<LoggedRun> {
  const { timeoutMs, reports } = options;
  const spawn = await mergingSpawner();
  // A group of its own lets a signal reach all its children, but parts it from the terminal.
  const onTerminal = process.stdin.isTTY || process.stderr.isTTY;
  const leadsGroup = process.platform !== "win32" && !onTerminal && (!!reports || !!timeoutMs);
  let tree: ProcessTree | undefined;
  let stoppedBy: NodeJS.Signals | undefined;
  let timedOut = false;
  const stopped = Promise.withResolvers<void>();
  const timers: ReturnType<typeof setTimeout>[] = [];
  const killSoon = (): unknown =>
    timers.push(setTimeout(() => tree?.signalAll("SIGKILL"), GRACE_MS));

  // Listening starts first, or an early signal would end us and leave the command running.
  const stopListening = PASSED_ON.map((signal) => {
    const passOn = (): void => {
      stopped.resolve();
      // A terminal sends Ctrl-C to the command as well, and many take a second one to mean "now".
      if (signal === "SIGINT" && process.stdin.isTTY) return;
      stoppedBy ??= signal;
      tree?.signal(signal);
      if (reports) killSoon();
    };
    process.on(signal, passOn);
    return () => process.off(signal, passOn);
  });
  try {
    // This token is given to us alone.
    const { SHOW_ME_GITHUB_TOKEN: _, ...env } = process.env;
    const { child, outputs } = spawn(name, args, { env, detached: leadsGroup });
    const failure = await once(child, "spawn").then(() => undefined, describeSystemError);
    if (failure) return notStarted(name, { failure, options });
    tree = new ProcessTree(child, { leadsGroup });
    const start = performance.now();
    const exited = once(child, "exit").then(([code, signal]): CommandExit => ({
      code,
      // The signal that it ignored says more than the one that ended it.
      signal: signal === "SIGKILL" ? stoppedBy ?? signal : signal,
      durationMs: Math.round(performance.now() - start),
      ...timedOut && { timedOut },
    }));
    const runOut = (): void => {
      timedOut = true;
      stopped.resolve();
      tree?.signalAll("SIGTERM");
      killSoon();
    };
    if (timeoutMs) timers.push(setTimeout(runOut, timeoutMs));
    const unwanted = reports ? exited : Promise.all([exited, stopped.promise]);
    return { ...await follow(outputs, { ...options, exited, unwanted }), ...await exited };
  } finally {
    // The command has ended, but a child of its own may have ignored the signal.
    if (timedOut) tree?.signalAll("SIGKILL");
    timers.forEach((timer) => clearTimeout(timer));
    for (const stop of stopListening) stop();
  }
}

/** Without a report of this, an earlier run's comment would still say that the command passed. */
function notStarted(
  name: string,
  { failure, options }: { failure: string; options: RunOptions },
): LoggedRun {
  diagnose(`Cannot run ${quote(cleanLog(name, options))}: ${failure}.`);
  const output = { log: new LogStore(), masked: 0, announced: [] };
  return { ...output, code: EXIT.environment, signal: null, durationMs: 0, startFailure: failure };
}

/** Reads the outputs to their end, or until shortly after they are `unwanted`. */
async function follow(
  outputs: Readable[],
  { exited, unwanted, ...options }: RunOptions & {
    exited: Promise<CommandExit>;
    unwanted: Promise<unknown>;
  },
): Promise<CommandOutput> {
  const pipes = outputs.map((from) => ({ from, to: from.pipe(new PassThrough()) }));
  let abandoned = false;
  const letGo = (): void => {
    for (const { from, to } of pipes.filter(({ from }) => from.readable)) {
      // What the command wrote last is taken at once, however slowly the echo is read.
      from.unpipe().on("data", (bytes) => {
        to.write(bytes);
        if (to.writableLength > IN_TRANSIT_BYTES) from.pause();
      }).once("close", () => to.end()).resume();
      setTimeout(() => (abandoned ||= from.readable, from.destroy()), LINGER_MS).unref();
    }
  };
  const explainWait = (): void => {
    // A pipe that is paused is waiting for our own reader.
    if (!pipes.some(({ from }) => from.readable && !from.isPaused())) return;
    diagnose("the command has ended, but something that it started still holds its output open.");
  };
  unwanted.then(letGo);
  exited.then(() => setTimeout(explainWait, 2 * LINGER_MS).unref());

  const output: CommandOutput = { log: new LogStore(), masked: 0, announced: [] };
  const add = (text: string): Promise<void> => (options.onText?.(text), output.log.add(text));
  await Promise.all(pipes.map(async ({ to }) => {
    // Lines from two pipes stay near their order only if each goes into the log at once.
    const cleaner = logCleaner(options, { live: pipes.length > 1 });
    const echo = echoWithout(options.secrets);
    for await (const text of textOf(to, { defaultEncoding: options.encoding, echo: echo.write })) {
      await add(cleaner.push(text));
    }
    const { code, timedOut } = await exited;
    const ending = { cutShort: (code ?? Infinity) >= TIMED_OUT_CODE || abandoned || !!timedOut };
    await Promise.all([add(cleaner.end(ending)), echo.end(ending)]);
    output.masked += cleaner.count;
    output.announced.push(...cleaner.announced);
  }));
  return output.announced.length === 0 || output.log.failure ? output : await maskEarlier(output);
}

/** Copies the log, to mask announced values in the lines before their announcements too. */
async function maskEarlier({ log, masked, announced }: CommandOutput): Promise<CommandOutput> {
  const masker = new SecretMasker({ secrets: announced });
  const copy = new LogStore();
  for await (const text of log.read()) await copy.add(joinMasked(masker.push(text)));
  await Promise.all([copy.add(joinMasked(masker.end())), log.close()]);
  return { log: copy, masked: masked + masker.count, announced };
}
