import { spawn } from "node:child_process";
import { constants } from "node:os";
import process from "node:process";
import { PassThrough, type Readable } from "node:stream";
import type { Command } from "commander";
import { quote } from "../../lib/input/wording.ts";
import { split } from "../../lib/split/split.ts";
import { CleanLogStream } from "../../lib/stream/clean_log_stream.ts";
import { decoderFor } from "../../lib/stream/decoder.ts";
import { textStream } from "../../lib/stream/text_stream.ts";
import { list } from "../flags.ts";
import { diagnose } from "../output.ts";
import type { Act } from "../session.ts";
import { type PartFlags, showParts, splitOptionsOf, withPartFlags } from "../show_parts.ts";

type RunFlags = PartFlags & { maskEnv?: string[] };

interface Finished {
  log: string;
  code: number | null;
  signal: NodeJS.Signals | null;
}

const PASSED_ON = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
// How long a stopped command's own children may keep its output open.
const LINGER_MS = 1000;

/** `run`: a command's output as cleaned, fenced parts, and its exit as our own. */
export function addRun(program: Command, act: Act): void {
  withPartFlags(program.command("run"))
    .description("run a command, echo it to stderr, and print its cleaned log as fenced parts")
    .argument("<command...>", "the program and its arguments; no shell is used")
    .option("--mask-env <names>", "hide the values of these environment variables", list)
    .passThroughOptions()
    .action((command: string[], flags: RunFlags) =>
      act(async (session) => {
        const options = { language: "text", ...splitOptionsOf(flags) };
        // A wrong flag is refused before the command has done anything.
        split("", options);
        decoderFor(flags);

        const { log, code, signal } = await runLogged(command, flags);
        const ours = await showParts(split(log, options), { flags, session });
        if (!signal) return code || ours;
        // A shell tells death by a signal from an exit code, and stops a loop on the former.
        process.once("beforeExit", () => process.kill(process.pid, signal));
        return 128 + constants.signals[signal];
      })
    );
}

async function runLogged([name = "", ...args]: string[], flags: RunFlags): Promise<Finished> {
  const secrets = secretsNamed(flags.maskEnv ?? []);
  const child = spawn(name, args, { stdio: ["inherit", "pipe", "pipe"] });
  await new Promise((started, failed) => child.once("spawn", started).once("error", failed))
    .catch(({ code }: NodeJS.ErrnoException) => {
      throw new Error(`Cannot run ${quote(name)}: ${code === "ENOENT" ? "not found" : code}.`);
    });
  const exited = new Promise<Omit<Finished, "log">>((resolve) =>
    child.once("exit", (code, signal) => resolve({ code, signal }))
  );

  let log = "";
  const pipes = [child.stdout, child.stderr].map((from) => ({
    from,
    to: from.pipe(new PassThrough()),
  }));
  const collect = async (pipe: Readable): Promise<void> => {
    // The echo keeps its colours only when there is nothing to hide in it.
    const raw = textStream(pipe, {
      ...(secrets.length === 0 && { echo }),
      encoding: flags.encoding,
    });
    for await (const text of raw.pipeThrough(new CleanLogStream({ secrets }))) {
      log += text;
      if (secrets.length > 0) await echo(text);
    }
  };
  const letGo = (): void => {
    for (const { from, to } of pipes) {
      from.unpipe().destroy();
      to.end();
    }
  };
  const passOn = PASSED_ON.map((signal) => {
    const listener = (): void => {
      child.kill(signal);
      exited.then(() => setTimeout(letGo, LINGER_MS).unref());
    };
    process.on(signal, listener);
    return () => process.off(signal, listener);
  });
  try {
    const [exit] = await Promise.all([exited, ...pipes.map(({ to }) => collect(to))]);
    return { log, ...exit };
  } finally {
    for (const stop of passOn) stop();
  }
}

function secretsNamed(names: string[]): string[] {
  return names.flatMap((name) => {
    const value = process.env[name];
    if (!value) diagnose(`--mask-env: ${quote(name)} is not set, so nothing is hidden for it.`);
    return value || [];
  });
}

function echo(output: string | Uint8Array): Promise<unknown> {
  return new Promise((written) => process.stderr.write(output, written));
}
