import assert from "node:assert/strict";
import { inProject, run } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { env as withNode } from "./shell.ts";
import { toolsOf } from "./tools.ts";

const BUNDLE = `
  import { zipFunctions } from "@netlify/zip-it-and-ship-it";
  import { execFileSync } from "node:child_process";
  import { readdirSync, readFileSync, statSync } from "node:fs";
  import { parse } from "smol-toml";

  const [site, unpacked] = process.argv.slice(2);
  const { build, functions: { directory, mermaid } } = parse(readFileSync(site + "/netlify.toml", "utf8"));
  const config = {
    "*": { nodeVersion: build.environment.NODE_VERSION },
    mermaid: { includedFiles: mermaid.included_files, includedFilesBasePath: site },
  };
  const bundles = {};
  for (const each of await zipFunctions(site + "/" + directory, "zips", { basePath: site, config })) {
    const folder = unpacked + "/" + each.name;
    execFileSync("python3", ["-m", "zipfile", "--extract", each.path, folder]);
    const unzipped = readdirSync(folder, { recursive: true }).map((name) => statSync(folder + "/" + name))
      .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
    bundles[each.name] = { ...each, zipped: statSync(each.path).size, unzipped };
  }
  console.log(JSON.stringify(bundles));`;

interface Bundle {
  name: string;
  zipped: number;
  unzipped: number;
  routes: { literal: string }[];
  schedule?: string;
}

/** Runs a shell script, and gives the last line that it printed, as JSON. */
export async function sh<Value>(
  script: string,
  { cwd, args, env }: { cwd: string; args: string[]; env?: object },
): Promise<Value> {
  const options = { cwd, env: { ...withNode, ...env }, detached: false };
  const ran = await run(["sh", "-ec", script, "sh", ...args], options);
  assert.equal(ran.code, 0, ran.stdout + ran.stderr);
  return JSON.parse(ran.stdout.trim().split("\n").at(-1));
}

/**
 * Builds the functions as Netlify would, from the working tree or from a commit, and unpacks each
 * into a folder of its name. Gives what Netlify's bundler says of each, and its sizes. `cached` is a
 * `node_modules` to move in before the install, as Netlify keeps one from build to build.
 */
export async function bundleInto(
  unpacked: string,
  { commit = "", cached = "" }: { commit?: string; cached?: string } = {},
): Promise<Record<"mermaid" | "smoke", Bundle>> {
  using build = scratchFolder();
  build.write("bundle.mjs", BUNDLE);
  const copy = commit
    ? `git archive ${commit}`
    : "git ls-files -z --cached --others --exclude-standard | xargs -0 tar cf - --ignore-failed-read";
  // Our own build has to survive a site whose NODE_ENV is set. An older one need not.
  const mode = commit ? "" : "NODE_ENV=production";
  const script = `
    mkdir site tools
    (cd "$1" && ${copy}) | tar xf - -C site
    [ -z "$4" ] || mv "$4" site/node_modules
    setting() { sed -n "s/^$1 = \\"\\(.*\\)\\"/\\1/p" netlify.toml; }
    (cd site && ${mode} npm install --no-audit --no-fund $(setting NPM_FLAGS) && $(setting command))
    mv bundle.mjs tools; cd tools
    ln -s "$5" node_modules
    node bundle.mjs "$2/site" "$3"`;
  const args = [inProject(""), build.path, unpacked, cached, await toolsOf("netlify")];
  return await sh(script, { cwd: build.path, args });
}
