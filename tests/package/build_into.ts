// Builds the package as npm does for a user, in the folder that is this program's argument. It
// imports no package, so that `.ci/run` can start it while Deno's are still being installed.
import { inProject } from "../process.ts";
import { installApp, sh } from "./shell.ts";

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
  // With `prepare` there, npm would build once more, even under --ignore-scripts.
  await sh(kept, "npm pkg delete scripts; npm pack");
}

if (import.meta.main) await buildInto(Deno.args[0]);
