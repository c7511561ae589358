import { execFileSync } from "node:child_process";
import { inProject } from "../process.ts";
import { modernNode } from "../package/node.ts";

/** Bundles the working tree's command into `dist`, and returns the command line that runs it. */
export function bundledCommand(): [node: string, entry: string] {
  const node = modernNode();
  execFileSync(node, ["cli/build/main.ts"], { cwd: inProject(""), stdio: "inherit" });
  return [node, inProject("dist/cli/bundle/show-me.cjs")];
}
