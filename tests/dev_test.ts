import assert from "node:assert/strict";
import { runSmoke } from "../functions/smoke/run_smoke.ts";
import { descendantsOf, entryPoint, run, start, survivorsOf } from "./process.ts";

Deno.test("the dev server passes the smoke checks, and Ctrl-C ends it and its browser", async () => {
  await using dev = await start(entryPoint("functions/dev.ts"));
  assert.deepEqual((await runSmoke({ url: dev.url })).filter(({ failure }) => failure), []);
  const browser = await descendantsOf(dev.child.pid);
  assert(browser.length > 0);
  dev.child.kill("SIGINT");
  assert.equal((await dev.child.status).code, 0);
  assert.deepEqual(await survivorsOf(browser), []);
});

Deno.test("shutdown finishes a request in flight", async () => {
  await using edge = await start(entryPoint("functions/edge/main.ts"));
  const { readable: body, writable } = new TextEncoderStream();
  const upload = writable.getWriter();
  upload.write("before\n");
  const headers = { accept: "application/x-ndjson" };
  const response = await fetch(`${edge.url}/v1/drain`, { method: "POST", body, headers });
  edge.child.kill("SIGTERM");
  while ((await fetch(`${edge.url}/healthz`, { method: "HEAD" })).status !== 503);
  upload.write("after\n");
  await upload.close();
  assert.match(await response.text(), /"before".*"after".*"status":"ready"/s);
  assert.equal((await edge.child.status).code, 0);
});

Deno.test("a wrong setting stops start-up with a message that names it", async () => {
  const env = { PORT: "0", SHOW_ME_TERMINAL_COLUMNS: "wide" };
  const { code, stderr } = await run(entryPoint("functions/edge/main.ts"), { env });
  assert.deepEqual([code, stderr], [
    2,
    'SHOW_ME_TERMINAL_COLUMNS: Expected a number, but got "wide".\n',
  ]);
});
