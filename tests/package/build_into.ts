// Builds the package as npm does for a user, in the folder that is this program's argument. It
// imports no package, so that `.ci/run` can start it while Deno's are still being installed.
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { inProject, run } from "../process.ts";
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

/** Leaves `app`, which has installed the package from a git URL, and `kept`, npm's build of it. */
export async function buildInto(folder: string): Promise<void> {
  const [source, kept] = [`${folder}/source`, `${folder}/kept`];
  // A repository of the working tree as it stands, so that uncommitted work is tested too.
  await sh(
    inProject(""),
    `mkdir '${source}' '${kept}'
    git ls-files -coz --exclude-standard | tar --null --ignore-failed-read -cT - | tar -xC '${source}'`,
  );
  // npm builds a git URL in a clone, which it then removes. This script keeps a copy.
  const keep = `cp -al . '${kept}' 2>/dev/null || cp -a . '${kept}'`;
  await sh(
    source,
    `npm pkg set scripts.postprepare="${keep}"
    git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm test`,
  );
  await installApp(`${folder}/app`, `'git+file://${source}'`);
  await sh(kept, "npm pkg delete scripts.postprepare; npm pack --ignore-scripts");
}

if (import.meta.main) await buildInto(Deno.args[0]);
