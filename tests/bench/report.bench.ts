// What finding the cause of a failure costs: against the last release, and as the log grows.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compose } from "../../lib/mod.ts";
import { bundledCommand } from "./bundled_command.ts";
import { inProject, INSTALLED } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { race, type Row } from "./measure.ts";

/** Its report shows only the two ends of a log. */
const RELEASE = "d403e06";
const MB = 1_000_000;
const RECORDINGS = inProject("tests/log/errors/recordings");
// In real CI logs, about one line in this many is not an earlier one with other numbers and paths.
const LINES_PER_NEW_LINE = 14;

function logOf(size: number, lineAt: (index: number) => string): string {
  let log = "";
  for (let index = 0; log.length < size; index++) log += `${lineAt(index)}\n`;
  return log;
}

/** The recorded failures of real tools, over and over, with a word of its own in some lines. */
function toolsLog(size: number): string {
  const lines = readdirSync(RECORDINGS).filter((name) => name.endsWith(".txt")).sort()
    .flatMap((name) => readFileSync(join(RECORDINGS, name), "utf8").split("\n"));
  const wordFor = (index: number): string => `${index}`.replace(/\d/g, (d) => "abcdefghij"[+d]!);
  return logOf(size, (index) => {
    const line = lines[index % lines.length]!;
    return index % LINES_PER_NEW_LINE === 0 ? `${line} ${wordFor(index)}` : line;
  });
}

function tapLog(size: number): string {
  return logOf(size, (index) => {
    const verdict = index % 50_000 === 777 ? "not ok" : "ok";
    return `# Subtest: parses case ${index}\n${verdict} ${index} - parses case ${index}\n` +
      `  ---\n  duration_ms: 0.${index}\n  type: 'test'\n  ...`;
  });
}

/** Returns a contender that has a command report on a failure that prints this file. */
function reporting([name, ...args]: string[], file: string): () => Promise<void> {
  const failure = ["sh", "-c", 'cat "$0"; exit 7', file];
  const command = new Deno.Command(name!, {
    args: [...args, "run", "--report", "--out", `${file}.out`, "--", ...failure],
    stdout: "null",
    stderr: "null",
  });
  return async () => {
    const { code } = await command.output();
    if (code !== 7) throw new Error(`${args.join(" ")} exited with ${code}`);
    if (!readFileSync(`${file}.out/part-001.md`, "utf8").includes("Failed")) {
      throw new Error(`${args.join(" ")} wrote no report`);
    }
    Deno.removeSync(`${file}.out`, { recursive: true });
  };
}

async function* againstRelease(): AsyncGenerator<Row> {
  using folder = scratchFolder();
  const unpack = `git -C "$0" archive ${RELEASE} | tar x; ln -s "$0/node_modules" node_modules
    node_modules/.bin/tsc --project tsconfig.programs.json`;
  execFileSync("sh", ["-ec", unpack, inProject("")], { cwd: folder.path, stdio: "inherit" });
  const [node, bundle] = bundledCommand();
  const sources = (root: string): string[] => [
    ...[Deno.execPath(), "run", "-A", INSTALLED, "--no-lock"],
    join(root, "cli/main.ts"),
  ];
  const ways: [string, ours: string[], released: string[]][] = [
    ["installed", [node, bundle], [node, join(folder.path, "dist/cli/main.js")]],
    ["under Deno", sources(inProject("")), sources(folder.path)],
  ];
  for (const [kind, log] of [["tools' output", toolsLog], ["TAP", tapLog]] as const) {
    const file = folder.write("failed.log", log(40 * MB));
    for (const [way, ours, released] of ways) {
      const ms = await race({ ours: reporting(ours, file), released: reporting(released, file) }, {
        rounds: 3,
        warmUp: 1,
      });
      const ratio = ms.ours / ms.released;
      yield {
        work: `a failed \`run --report\` on 40 MB of ${kind}, ${way}`,
        measured: `${ms.ours.toFixed(0)} ms, ${ms.released.toFixed(0)} ms at ${RELEASE}: ` +
          `${ratio.toFixed(1)} times`,
        target: { text: "1.5 times", met: ratio <= 1.5 },
      };
    }
  }
}

async function growth(): Promise<Row> {
  const excerpting = (content: string) => async (): Promise<void> => {
    const { status } = await compose(
      { items: [{ content, language: "text" }], limit: 4000, maxParts: 1, overflow: "keep-errors" },
      { limitScale: 10 },
    );
    if (status !== "ready") throw new Error("The excerpt is not ready");
  };
  const ms = await race(
    { small: excerpting(toolsLog(MB / 5)), large: excerpting(toolsLog(2 * MB)) },
    { rounds: 5, warmUp: 1 },
  );
  const ratio = ms.large / ms.small;
  return {
    work: "`keep-errors` on 2 MB of tools' output",
    measured: `${ms.large.toFixed(0)} ms: ${ratio.toFixed(1)} times the time of 200 kB`,
    target: { text: "13 times", met: ratio <= 13 },
  };
}

export default async function* (): AsyncGenerator<Row> {
  yield await growth();
  yield* againstRelease();
}
