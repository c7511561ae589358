import { entryPoint, run } from "../process.ts";

export const SHOW_ME = entryPoint("cli/main.ts");

/** Runs the command with its output in pipes. */
export function showMe(args: string | string[], options?: object): ReturnType<typeof run> {
  return run([...SHOW_ME, ...typeof args === "string" ? args.split(" ") : args], options);
}

/** The command as one shell word list, for pipelines. */
export const IN_SHELL = SHOW_ME.map((word) => `'${word}'`).join(" ");

/** Runs a shell line on a real terminal of this width, and gives what the screen received. */
export async function onTerminal(line: string, columns: number): Promise<string> {
  const script = `stty cols ${columns} rows 50; ${line}`;
  const spawn = "import pty, sys; pty.spawn(['sh', '-c', sys.argv[1]])";
  return (await run(["python3", "-c", spawn, script])).stdout.replaceAll("\r\n", "\n");
}
