import assert from "node:assert/strict";
import { nextTurn } from "../../functions/http/turns.ts";
import { render } from "../../lib/mod.ts";
import { call, TREE } from "./calls.ts";

/** Makes each step of work seem long: the clock gains a second whenever it is read. */
function slowSteps() {
  let now = performance.now();
  performance.now = () => now += 1000;
  return { [Symbol.dispose]: () => delete performance.now };
}

/** Whether other work runs before the last chunk of an upload that has all arrived. */
async function yieldsWhileReading(path, headers = {}) {
  using _ = slowSteps();
  let [timer, hasRun, yielded] = [0, false, false];
  const body = ReadableStream.from(function* () {
    timer = setTimeout(() => hasRun = true);
    for (let line = 0; line < 5; line++) yield new TextEncoder().encode("A line.\n");
    yielded = hasRun;
  }());
  await (await call(path, { body, headers })).json();
  clearTimeout(timer);
  return yielded;
}

for (const path of ["/v1/drain", "/v1/split"]) {
  Deno.test(`other work runs while ${path} reads an upload that has all arrived`, async () => {
    assert.equal(await yieldsWhileReading(path), true);
  });
}

Deno.test("a small upload does not wait behind other work", async () => {
  assert.equal(await yieldsWhileReading("/v1/drain", { "content-length": "40" }), false);
});

Deno.test("a small request that is held up midway does not then wait behind the long jobs", async () => {
  const body = JSON.stringify(TREE);
  const turnsBeforeAnswer = async (headers) => {
    // Only the request's first step is slow.
    setTimeout(slowSteps()[Symbol.dispose]);
    let turns = 0;
    const jobs = Array.from({ length: 50 }, () => nextTurn().then(() => turns++));
    await (await call("/v1/render", { body, headers })).json();
    const before = turns;
    await Promise.all(jobs);
    return before;
  };
  assert.equal(await turnsBeforeAnswer({}), 50);
  assert(await turnsBeforeAnswer({ "content-length": `${body.length}` }) < 50);
});

Deno.test("a render stops between its steps once it is aborted", async () => {
  using _ = slowSteps();
  const controller = new AbortController();
  setTimeout(() => controller.abort());
  await assert.rejects(render(TREE, { signal: controller.signal }), { name: "AbortError" });
});
