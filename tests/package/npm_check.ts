// The package as a user gets it: installed outside the checkout, and run by real Node.
import assert from "node:assert/strict";
import { describe } from "../../lib/forms/describe.ts";
import { FORM_NAMES } from "../../lib/forms/request.ts";
import { manualsLibrary } from "../docs/pages.ts";
import { inProject, run } from "../process.ts";
import { fromGit, fromTarball } from "./build.ts";
import { piSteps } from "./pi_steps.ts";
import { runtimeSteps } from "./runtimes.ts";
import { env, sh } from "./shell.ts";

const SHOW_ME = "node_modules/.bin/show-me";

async function assertWorks({ path, write }, forms) {
  for (const form of forms) {
    const request = JSON.stringify({
      ...describe(form).examples[0],
      formats: ["svg", "png", "txt"],
    });
    assert.equal(JSON.parse(await sh(path, `${SHOW_ME} render --json`, request)).status, "ready");
  }
  const rows = await sh(path, `${SHOW_ME} split --limit 6 --ndjson`, "aaaa\n\nbbbb");
  assert.equal(rows.trim().split("\n").length, 3);
  assert.equal(await sh(path, `${SHOW_ME} run -- echo hi`), "```text\nhi\n```\n");
  const answer = "# A\n\n```elixir\ndefmodule B\n```";
  assert.equal(await sh(path, SHOW_ME, answer), "# A\n\n  defmodule B\n");
  assert.ok((await sh(path, `${SHOW_ME} view --colour`, answer)).includes("[35mdefmodule"));
  write("use.js", 'import { split } from "show-me-edge"; console.log(split("a").status);');
  assert.equal(await sh(path, "node use.js"), "ready\n");
}

async function tarballSteps(t) {
  const app = await fromTarball();

  await t.step("from a tarball, every form renders, and the library has types", async () => {
    await assertWorks(app, FORM_NAMES);
    assert.match(await sh(app.path, SHOW_ME, "```mermaid\ngraph TD; a-->b\n```"), /│ a │/);
    app.write(
      "draw.ts",
      `import { render, type RenderResult } from "show-me-edge";
      import { chromiumMermaid } from "show-me-edge/chromium";
      const mermaid = chromiumMermaid();
      const content = { source: "graph TD; a-->b" };
      const result: RenderResult = await render({ form: "mermaid-source", content }, { mermaid });
      // @ts-expect-error: the types are real ones, and know the forms.
      () => render({ form: "table", content });
      await mermaid.close();
      console.log(result.status);`,
    );
    const tsc = `node '${inProject("node_modules/typescript/bin/tsc")}'`;
    await sh(app.path, `${tsc} --strict --module nodenext --lib esnext,dom draw.ts`);
    assert.equal(await sh(app.path, "node draw.js"), "ready\n");
    assert.equal(await sh(app.path, `'${Deno.execPath()}' run -A draw.ts`), "ready\n");

    // A page is written before its host is missed, so the bundle must hold the elements.
    app.write(
      "page.js",
      `import { describe, render } from "show-me-edge";
      console.log((await render(describe("html").examples[0])).evidence.libraries[0]);`,
    );
    const esbuild = `'${inProject("node_modules/.bin/esbuild")}' --bundle --format=esm`;
    const bundled = await sh(app.path, `${esbuild} page.js > bundle.js; node bundle.js`);
    assert.match(bundled, /^built-in@/);

    app.write("acme.js", manualsLibrary("zod"));
    const props = { title: "Storage", items: [{ name: "Logs", percent: 5 }] };
    const quotas = JSON.stringify({ form: "html", content: { element: "acme/quotas", props } });
    assert.match(
      await sh(app.path, `SHOW_ME_LIBRARIES=acme.js ${SHOW_ME} render`, quotas),
      /<b>5%/,
    );

    app.write(
      "loads.js",
      `import { registerHooks } from "node:module";
      registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });
      await import("show-me-edge");`,
    );
    const loaded = await sh(app.path, "node loads.js");
    assert.match(loaded, /node_modules\/zod\//);
    assert.doesNotMatch(
      loaded,
      /node_modules\/(hono|highlight|@?mermaid|puppeteer|@sparticuz)|^node:/m,
    );
  });

  await t.step("an abort, too much time and too much memory each end the worker", async () => {
    app.write(
      "bounded.js",
      `import { render } from "show-me-edge";
      import { chromiumMermaid } from "show-me-edge/chromium";
      import { assertBounded } from "${inProject("tests/mermaid/worker/assert_bounded.js")}";
      const mermaid = chromiumMermaid();
      await assertBounded((request, signal) => render(request, { mermaid, signal }));`,
    );
    const faults = inProject("tests/mermaid/worker/faults.js");
    await sh(app.path, `NODE_OPTIONS='--import "${faults}"' node bounded.js`);
  });

  await t.step("without the optional packages, a diagram says what to install", async () => {
    await sh(app.path, "npm install --no-audit --no-fund --omit=optional");
    await assertWorks(app, ["tree", "pseudocode", "diff"]);
    const line = ["sh", "-c", `${SHOW_ME} mermaid`];
    const { code, stderr } = await run(line, { cwd: app.path, env, input: "graph TD; a-->b" });
    assert.equal(code, 3);
    assert.match(stderr, /defect environment: .*--include=optional/);
    app.write("flow.mmd", "graph TD; a-->b");
    const checked = await run(["sh", "-c", `${SHOW_ME} check flow.mmd`], { cwd: app.path, env });
    // The command holds Mermaid itself, and lacks only the fonts and the browser.
    assert.equal(checked.code, 0);
  });
}

async function gitSteps(t, app) {
  await t.step("from a git URL, every form renders", async () => {
    await assertWorks(app, FORM_NAMES);
  });

  await t.step("it installs as a Pi package", async (t) => {
    const entry = 'console.log(typeof (await import("show-me-edge/pi")).default);';
    assert.equal(await sh(app.path, `node '${app.write("entry.js", entry)}'`), "function\n");
    await piSteps(t, app);
  });

  await t.step("it runs on Bun and on workerd", async (t) => {
    await runtimeSteps(t, app);
  });
}

// Steps may overlap only without these.
const UNSANITIZED = { sanitizeExit: false, sanitizeOps: false, sanitizeResources: false };

Deno.test("the npm package", UNSANITIZED, async (t) => {
  await Promise.all([tarballSteps(t), gitSteps(t, fromGit)]);
});
