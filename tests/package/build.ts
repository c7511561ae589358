// The one build of the package that its checks share. A build installs 44,000 files.
import { folderAt, scratchFolder } from "../scratch_folder.ts";
import { buildInto } from "./build_into.ts";
import { installApp } from "./shell.ts";

const folders = new DisposableStack();
Deno.test.afterAll(() => folders.dispose());

// `.ci/run` has made the build already.
const made = Deno.env.get("PACKAGE_BUILD");
const build = made ?? folders.use(scratchFolder()).path;
if (!made) await buildInto(build);

/** An app that installed the package from a git URL. */
export const fromGit = folderAt(`${build}/app`);

/** Makes an app that has installed that build's tarball. */
export async function fromTarball(): Promise<ReturnType<typeof scratchFolder>> {
  const app = folders.use(scratchFolder());
  await installApp(app.path, `--prefer-offline '${build}'/kept/show-me-edge-*.tgz`);
  return app;
}

/** The packages that npm built it with. */
export const nodeModules = `${build}/kept/node_modules`;
