import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const INSTALLED = fileURLToPath(new URL("../../.cache/node", import.meta.url));

/** The path of a real Node, 22.19 or later as Pi needs, with npm beside it. Installs one if there is none. */
export function modernNode(): string {
  // Several processes may ask at once, and only the first should install.
  mkdirSync(dirname(INSTALLED), { recursive: true });
  using lock = Deno.openSync(`${INSTALLED}.lock`, { create: true, write: true });
  lock.lockSync(true);
  const folders = [join(INSTALLED, "bin"), ...Deno.env.get("PATH")!.split(":")];
  const found = folders.map((folder) => join(folder, "node")).find(isModern);
  if (found) return found;
  try {
    execFileSync("micromamba", [
      "create",
      "-qy",
      "-p",
      INSTALLED,
      "-c",
      "conda-forge",
      "nodejs=22",
    ]);
  } catch (cause) {
    throw new Error("Put Node 22.19 or later on PATH, or micromamba to install it.", { cause });
  }
  return join(INSTALLED, "bin", "node");
}

function isModern(node: string): boolean {
  if (!existsSync(node) || !existsSync(join(dirname(node), "npm"))) return false;
  const version = execFileSync(node, ["--version"], { encoding: "utf8" });
  const [major = 0, minor = 0] = version.slice(1).split(".").map(Number);
  return major > 22 || (major === 22 && minor >= 19);
}
