import { fileURLToPath } from "node:url";
import { consumeStream } from "../lib/stream/consume_stream.ts";

/** A path in the checkout. */
export function inProject(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/**
 * Deno's flag for packages that are installed already. Without it, Deno locks and checks all of
 * `node_modules` for each package behind an `import()`, which is most of the command's start.
 */
export const INSTALLED = "--node-modules-dir=manual";

/** The command line of a subcommand of Deno, with the project's settings, from any folder. */
export function deno(subcommand: string, ...args: string[]): string[] {
  return [
    Deno.execPath(),
    subcommand,
    "-q",
    INSTALLED,
    "--no-lock",
    "--config",
    inProject("deno.json"),
    ...args,
  ];
}

/** The command line that runs one of the project's entry points from any folder. */
export function entryPoint(path: string): string[] {
  return deno("run", "-A", inProject(path));
}

/** How a program ended, and what it printed. */
export interface Ran {
  code: number;
  signal: string | null;
  stdout: string;
  stderr: string;
}

/** Where a program runs, and its standard input. */
export interface RunOptions extends Pick<Deno.CommandOptions, "cwd" | "env" | "detached"> {
  input?: string | Uint8Array;
}

/** Runs a program to its end. */
export async function run([name, ...args]: string[], options: RunOptions = {}): Promise<Ran> {
  const { input = "", ...rest } = options;
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  // Detached, it cannot find the width of the window that the tests run in.
  const child = new Deno.Command(name!, { args, ...pipes, detached: true, ...rest }).spawn();
  // A program may refuse its arguments without reading.
  const fed = new Response(input as BodyInit).body!.pipeTo(child.stdin).catch(() => {});
  const [{ code, signal }, stdout, stderr] = await Promise.all([
    child.status,
    consumeStream(child.stdout),
    consumeStream(child.stderr),
    fed,
  ]);
  return { code, signal, stdout, stderr };
}

interface Started extends AsyncDisposable {
  url: string;
  child: Deno.ChildProcess;
}

/** Starts a server on a free loopback port, and waits until it says where it is. */
export async function start([name, ...args]: string[], env: object = {}): Promise<Started> {
  const options = { args, env: { PORT: "0", ...env }, stdout: "null", stderr: "piped" } as const;
  const child = new Deno.Command(name!, options).spawn();
  const url = await new Promise<string>((resolve, reject) => {
    const onLine = (line: string): void => {
      const found = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
      if (found) resolve(found[0]);
      else console.error(line);
    };
    consumeStream(child.stderr, { onLine }).then((said) => reject(new Error(said)));
  });
  return { url, child, [Symbol.asyncDispose]: async () => await child[Symbol.asyncDispose]() };
}

/** The ids of a process's living descendants. */
export async function descendantsOf(pid: number): Promise<number[]> {
  const table = await processTable();
  const below = (parent: number): number[] =>
    table.filter(({ ppid }) => ppid === parent).flatMap(({ pid }) => [pid, ...below(pid)]);
  return below(pid);
}

/** The ids of a process's living descendants whose command line matches. */
export async function descendantsNamed(pid: number, pattern: RegExp): Promise<number[]> {
  const [pids, { stdout }] = [await descendantsOf(pid), await run(["ps", "-Awwo", "pid=,args="])];
  const named = stdout.split("\n").filter((row) => pattern.test(row)).map((row) => parseInt(row));
  return pids.filter((each) => named.includes(each));
}

/** Those of these processes that are still alive after a fair wait. */
export async function survivorsOf(pids: number[]): Promise<number[]> {
  for (let tries = 0;; tries++) {
    const alive = (await processTable()).map(({ pid }) => pid).filter((pid) => pids.includes(pid));
    if (alive.length === 0 || tries === 50) return alive;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

async function processTable(): Promise<{ pid: number; ppid: number }[]> {
  const { stdout } = await run(["ps", "-A", "-o", "pid=,ppid=,stat="]);
  return [...stdout.matchAll(/(\d+) +(\d+) +[^Z ]\S*$/gm)]
    .map(([, pid, ppid]) => ({ pid: Number(pid), ppid: Number(ppid) }));
}
