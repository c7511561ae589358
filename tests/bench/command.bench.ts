// The installed command's start, against bare Node, and its patches beside delta if that is on PATH.
import { spawnSync } from "node:child_process";
import { bundledCommand } from "./bundled_command.ts";
import { run } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { race, type Row } from "./measure.ts";

/** A patch that changes this many TypeScript files, in two hunks each. */
function patchOf(files: number): string {
  const hunk = (line: number): string =>
    `@@ -${line},3 +${line},3 @@\n export function greet${line}(name: string): string {\n` +
    '-  return "Hello " + name;\n+  return `Hello, ${name}!`;\n }\n';
  return Array.from({ length: files }, (_, index) => {
    const [before, after] = [`a/src/${index}.ts`, `b/src/${index}.ts`];
    return `diff --git ${before} ${after}\n--- ${before}\n+++ ${after}\n${hunk(1)}${hunk(20)}`;
  }).join("");
}

/** Returns a contender that pipes this input to a program. */
function piping(words: string[], input = ""): () => Promise<void> {
  return async () => {
    const { code, stderr } = await run(words, { input });
    if (code !== 0) throw new Error(`${words.join(" ")} failed: ${stderr}`);
  };
}

const DIAGRAM = "graph TD; Shop --> Gateway --> Bank";
const STARTS: [args: string, input: string, most: number][] = [
  ["--version", "", 1.5],
  ["tree", "src/a.ts\nsrc/b.ts\nREADME.md\n", 2.2],
  ["view", "# Cause\n\nA retry makes a **new** key.\n\n- First\n- Second\n", 2.5],
  ["patch", patchOf(1), 2.5],
  ["patch --colour", patchOf(1), 2.5],
  ["mermaid --format txt", DIAGRAM, 4.5],
  ["mermaid --format png", DIAGRAM, 12],
];

export default async function* (): AsyncGenerator<Row> {
  using folder = scratchFolder();
  const [node, entry] = bundledCommand();
  const showMe = (args: string): string[] => [node, entry, ...args.split(" ")];
  const bare = piping([node, folder.write("empty.js", "")]);
  const rounds = { rounds: 7, warmUp: 1 };

  for (const [args, input, most] of STARTS) {
    const ms = await race({ bare, ours: piping(showMe(args), input) }, rounds);
    const ratio = ms.ours / ms.bare;
    yield {
      work: `\`show-me ${args}\`, small input`,
      measured: `${ms.ours.toFixed(0)} ms, bare Node ${ms.bare.toFixed(0)} ms: ${
        ratio.toFixed(1)
      } times`,
      target: { text: `${most} times`, met: ratio <= most },
    };
  }
  const hasDelta = spawnSync("delta", ["--version"]).status === 0;
  for (const patch of [patchOf(1), patchOf(1000)]) {
    const ms = await race({
      ours: piping(showMe("patch --colour"), patch),
      delta: hasDelta ? piping(["delta", "--no-gitconfig", "--paging=never"], patch) : () => {},
    }, rounds);
    yield {
      work: `a patch of ${patch.split("\n").length - 1} lines, in colour`,
      measured: `${ms.ours.toFixed(0)} ms, delta ` +
        (hasDelta ? `${ms.delta.toFixed(0)} ms` : "is not on PATH"),
    };
  }
}
