import settings from "../deno.json" with { type: "json" };
import { deno, inProject, run } from "./process.ts";
import { scratchFolder } from "./scratch_folder.ts";

const TSC = deno("run", "-A", inProject("node_modules/typescript/bin/tsc"), "--singleThreaded");
// It ends too soon for collecting garbage to pay.
const env = { GOGC: "off" };
const PATHS = Object.fromEntries(
  Object.entries(settings.imports).map(([name, path]) => [name, [inProject(path)]]),
);

/**
 * Returns what the compiler finds wrong in some files, or "" if nothing. `options` change the
 * project's settings. It uses `tsc`, which takes a fifth of the time of `deno check`.
 */
export async function typeErrors(files: string | string[], options: object = {}): Promise<string> {
  // Packages' types resolve only in the checkout.
  using folder = scratchFolder(inProject(".cache"));
  const config = {
    extends: inProject("tsconfig.build.json"),
    compilerOptions: {
      ...settings.compilerOptions,
      paths: PATHS,
      declaration: false,
      noEmit: true,
      ...options,
    },
    files: [files].flat(),
  };
  const project = folder.write("tsconfig.json", JSON.stringify(config));
  const { code, stdout, stderr } = await run([...TSC, "--project", project], { env });
  return code === 0 ? "" : `Exit code ${code}\n${stdout}${stderr}`;
}
