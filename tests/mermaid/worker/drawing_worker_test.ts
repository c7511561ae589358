import assert from "node:assert/strict";
import { createApp } from "../../../functions/edge/app.ts";
import { inProcessHost } from "../../../functions/mermaid/in_process_host.ts";
import { readSettings } from "../../../functions/settings.ts";
import { render } from "../../../lib/forms/render.ts";
import { entryPoint, run, survivorsOf } from "../../process.ts";
import { scratchFolder } from "../../scratch_folder.ts";
import { listen } from "../../server.ts";
import { PATIENT } from "../drawing.ts";
import { assertBounded, saying } from "./assert_bounded.js";

const workerProgram = new URL("faulty_worker.ts", import.meta.url);

Deno.test("an abort, the deadline and too much memory each end the worker", async () => {
  const limits = { maxWaiting: 1, deadlineMs: 0 };
  await using mermaid = inProcessHost({ workerProgram, maxWorkerMegabytes: 300 }, limits);
  await assertBounded((request, signal) => {
    limits.deadlineMs = request.content.source.includes("SPIN") && !signal
      ? 500
      : PATIENT.deadlineMs;
    return render(request, { mermaid, signal });
  }, { slow: "SPIN", tooLong: /^environment: .* not done in/ });
});

Deno.test("a diagram that uses up its processor time is too complex, and the next is drawn", async () => {
  await using mermaid = inProcessHost({ workerProgram, maxWorkerSeconds: 2 }, PATIENT);
  const { defects: [{ code, message }] } = await render(saying("SPIN"), { mermaid });
  assert.match(`${code}: ${message}`, /^too-complex: .* more than 2 s/);
  assert.equal((await render(saying("fine"), { mermaid })).status, "ready");
});

Deno.test("a worker that dies in the middle of a message does not take its host with it", async () => {
  await using mermaid = inProcessHost({ workerProgram }, PATIENT);
  const { defects: [{ message }] } = await render(saying("CUT_SHORT"), { mermaid });
  assert.match(message, /ended twice in a row/);
  assert.equal((await render(saying("fine"), { mermaid })).status, "ready");
});

Deno.test("the health check and the text forms answer while a diagram is being drawn", async () => {
  await using mermaid = inProcessHost({ workerProgram }, PATIENT);
  await using edge = listen(createApp({ ...readSettings({}), local: true }));
  await render(saying("fine"), { mermaid });
  const leaving = new AbortController();
  const endless = render(saying("SPIN"), { mermaid, signal: leaving.signal });
  const body = JSON.stringify({ form: "tree", content: { paths: ["a"] } });
  for (let round = 0; round < 20; round++) {
    assert.ok((await fetch(`${edge.url}/healthz`, { method: "HEAD" })).ok);
    const tree = await fetch(`${edge.url}/v1/render`, { method: "POST", body });
    assert.equal((await tree.json()).status, "ready");
  }
  leaving.abort(new Error("left"));
  await assert.rejects(endless, /left/);
});

Deno.test("a busy worker does not outlive a host that is killed", async () => {
  const { signal, stdout } = await run(entryPoint("tests/mermaid/worker/dies_drawing.ts"));
  assert.equal(signal, "SIGKILL");
  assert.deepEqual(await survivorsOf(JSON.parse(stdout)), []);
});

Deno.test("a worker that cannot run is a defect that says how it ended", async () => {
  using folder = scratchFolder();
  await using mermaid = inProcessHost({ workerProgram: new URL(`file://${folder.path}/none.js`) });
  const { defects: [{ code, message }] } = await render(saying("a"), { mermaid });
  assert.match(`${code}: ${message}`, /^environment: .* twice in a row \(exit code 1\)/);
});
