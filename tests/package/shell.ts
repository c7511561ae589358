import assert from "node:assert/strict";
import { dirname } from "node:path";
import { run } from "../process.ts";
import { folderAt } from "../scratch_folder.ts";
import { modernNode } from "./node.ts";

/** The variables under which `node` and `npm` are recent enough. */
export const env = { PATH: `${dirname(modernNode())}:${Deno.env.get("PATH")}` };

/** Runs a shell line in a folder, and gives its output if it succeeds. */
export async function sh(cwd: string, line: string, input?: string): Promise<string> {
  // Linux gives a detached process as much of the processor as all the suites together.
  const options = { cwd, env, input, detached: !line.startsWith("npm ") };
  const { code, stdout, stderr } = await run(["sh", "-ec", line], options);
  assert.equal(code, 0, `${line}\n${stdout}\n${stderr}`);
  return stdout;
}

/** Makes an app in a folder, and runs `npm install` there with these arguments. */
export async function installApp(path: string, arguments_: string): Promise<void> {
  folderAt(path).write("package.json", '{"type": "module"}');
  await sh(path, `npm install --no-audit --no-fund ${arguments_}`);
}
