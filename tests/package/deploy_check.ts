// The edge app on the Deno version that Deno Deploy's documentation names.
import assert from "node:assert/strict";
import { createMermaidHandler } from "../../functions/mermaid/handler.ts";
import { runSmoke } from "../../functions/smoke/run_smoke.ts";
import { chain, fileOf } from "../mermaid/drawing.ts";
import { draw, mermaid } from "../mermaid/shared_mermaid.ts";
import { inProject, run, start } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { listen } from "../server.ts";
import { toolsOf } from "./tools.ts";

Deno.test("on Deno 2.5, the deployment's entry point installs, starts and passes the smoke checks", async () => {
  using folder = scratchFolder();
  const { install, runtime } = JSON.parse(Deno.readTextFileSync(inProject("deno.json"))).deploy;
  // Deno 2.5 trusts the machine's own certificates only when asked, and a registry proxy needs them.
  const env = {
    DENO_DIR: `${folder.path}/cache`,
    DENO_TLS_CA_STORE: "system,mozilla",
    NO_COLOR: "1",
    PATH: `${await toolsOf("deno-deploy")}/.bin:${Deno.env.get("PATH")}`,
  };
  const setUp = `
    mkdir app; cd app
    for each in lib functions deno.json deno.lock package.json; do cp -R "$1/$each" .; done
    ${install}
    deno eval 'console.log(Deno.version.deno, Deno.execPath())'`;
  const ran = await run(["sh", "-ec", setUp, "sh", inProject("")], { cwd: folder.path, env });
  const [, deno] = /^2\.5\.0 (.*)$/m.exec(ran.stdout) ?? assert.fail(ran.stderr.slice(-2000));
  // The development packages would take most of the 1 GB that a deployment may have.
  const { stdout: size } = await run(["du", "-sm", `${folder.path}/app/node_modules`]);
  assert.ok(parseInt(size) < 100, size);

  // The smoke checks have a deadline, which should not pay for the start of the browser.
  fileOf(await draw(chain("a")));
  await using drawer = listen(createMermaidHandler({ token: "hop", mermaid }));
  await using edge = await start([deno, "run", "-A", `${folder.path}/app/${runtime.entrypoint}`], {
    ...env,
    SHOW_ME_MERMAID_URL: drawer.url,
    SHOW_ME_MERMAID_TOKEN: "hop",
  });
  assert.deepEqual((await runSmoke({ url: edge.url })).filter(({ failure }) => failure), []);
  for (const path of ["/", "/openapi.json"]) {
    assert.equal((await fetch(edge.url + path, { method: "HEAD" })).status, 200);
  }
});
