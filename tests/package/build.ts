// The one build of the package that its checks share. A build installs 44,000 files.
import { folderAt, scratchFolder } from "../scratch_folder.ts";
import { buildInto, installApp } from "./build_into.ts";

const folders = new DisposableStack();
Deno.test.afterAll(() => folders.dispose());

/** A new app outside the checkout, after `npm install` with these arguments. */
export async function installed(arguments_: string): Promise<ReturnType<typeof scratchFolder>> {
  const app = folders.use(scratchFolder());
  await installApp(app.path, arguments_);
  return app;
}

// `.ci/run` has made the build already.
const made = Deno.env.get("PACKAGE_BUILD");
const build = made ?? folders.use(scratchFolder()).path;
if (!made) await buildInto(build);

/** An app that installed the package from a git URL. */
export const fromGit = folderAt(`${build}/app`);

/** That build's tarball, as a word for the shell. */
export const tarball = `'${build}'/kept/show-me-edge-*.tgz`;

/** The packages that npm built it with. */
export const nodeModules = `${build}/kept/node_modules`;
