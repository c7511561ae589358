import type { ChildProcess, SpawnOptions } from "node:child_process";
import { once } from "node:events";
import process from "node:process";
import type { Readable } from "node:stream";
// It is Node's own, but can also start a Windows .cmd file, such as npm.
import { spawn } from "cross-spawn";

/** A running command and its output. */
interface SpawnedCommand {
  child: ChildProcess;
  /** One stream with both outputs in their order, or else standard output and standard error. */
  outputs: Readable[];
}

/** Starts a command without a shell. */
type Spawner = (name: string, args: string[], options: SpawnOptions) => SpawnedCommand;

/**
 * Prepares to start one command with its standard output and standard error on the same pipe, which
 * alone keeps their order. Node cannot make such a pipe, but it can pass on another process's input,
 * so the output goes through `cat`. Windows, or a machine without `cat`, gets two pipes.
 */
export async function mergingSpawner(): Promise<Spawner> {
  if (process.platform === "win32") return spawnApart;
  // Detached, so that it outlives Ctrl-C and passes on the command's last words.
  const cat = spawn("cat", [], { stdio: ["pipe", "pipe", "ignore"], detached: true });
  if (!await once(cat, "spawn").catch(() => false)) return spawnApart;
  // We may stop reading while a process that the command left behind still holds the pipe.
  cat.stdout.once("close", () => cat.kill());
  return (name, args, options) => {
    try {
      const child = spawn(name, args, { ...options, stdio: ["inherit", cat.stdin, cat.stdin] });
      return { child, outputs: [cat.stdout] };
    } finally {
      cat.stdin.destroy();
    }
  };
}

function spawnApart(name: string, args: string[], options: SpawnOptions): SpawnedCommand {
  const child = spawn(name, args, { ...options, stdio: ["inherit", "pipe", "pipe"] });
  return { child, outputs: [child.stdout, child.stderr] };
}
