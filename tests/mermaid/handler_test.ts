import assert from "node:assert/strict";
import { createMermaidHandler } from "../../functions/mermaid/handler.ts";
import { inProcessHost } from "../../functions/mermaid/in_process_host.ts";
import { textFile } from "../../lib/result/artifact.ts";
import { renderResult } from "../../lib/forms/result.ts";
import { drawDiagram } from "../../lib/forms/host.ts";
import { chain, codesOf, requestFor } from "./drawing.ts";

const mermaid = inProcessHost({}, { maxWaiting: 0, deadlineMs: 25_000 });
Deno.test.afterAll(() => mermaid.close());

const REQUEST = requestFor(chain("private words"));

async function call({ body = REQUEST, headers, method = "POST", signal, ...options } = {}) {
  const lines = [];
  const handle = createMermaidHandler({
    token: "secret",
    mermaid,
    log: (line) => lines.push(line),
    ...options,
  });
  const response = await handle(
    new Request("http://function/mermaid", {
      method,
      headers: { authorization: "Bearer secret", ...headers },
      body: JSON.stringify(body),
      signal,
    }),
  );
  return { status: response.status, headers: response.headers, body: await response.json(), lines };
}

Deno.test("a call is answered under the caller's id, and logged once without content or token", async () => {
  const id = crypto.randomUUID();
  const { status, headers, lines } = await call({ headers: { "x-request-id": id } });
  assert.deepEqual([status, headers.get("x-request-id"), lines.length], [200, id, 1]);
  const { durationMs, ...line } = JSON.parse(lines[0]);
  assert.deepEqual(line, { id, route: "mermaid", form: "mermaid", verdict: "ready", status: 200 });
  assert.ok(durationMs > 0);
});

Deno.test("a wrong token is refused, and with none configured so is everyone", async () => {
  for (const authorization of ["", "Bearer wrong", "Bearer secret2", "secret"]) {
    assert.equal((await call({ headers: { authorization } })).status, 401);
  }
  for (const token of [undefined, ""]) {
    const { status, body } = await call({ token, headers: { authorization: `Bearer ${token}` } });
    assert.equal(status, 403);
    assert.match(body.detail, /SHOW_ME_MERMAID_TOKEN, or SHOW_ME_PUBLIC=true/);
  }
});

Deno.test("a function that is declared public serves anyone, unless it has a token too", async () => {
  const headers = { authorization: "" };
  assert.equal((await call({ token: undefined, isPublic: true, headers })).status, 200);
  assert.equal((await call({ isPublic: true, headers })).status, 401);
});

Deno.test("the function validates for itself", async () => {
  const unknown = requestFor({ ...chain("a"), edges: [{ from: "n0", to: "z" }] });
  assert.equal((await call({ body: unknown })).body.issues[0].path, "content.edges[0].to");
  assert.equal((await call({ body: null })).status, 400);
  assert.equal((await call({ body: "x".repeat(3 * 2 ** 20) })).status, 413);
  assert.equal((await call({ method: "PUT" })).status, 405);
  assert.equal((await call({ body: { ...REQUEST, maxWidth: 10 } })).status, 422);
});

Deno.test("a full queue is 503 with Retry-After", async () => {
  const answers = await Promise.all([call(), call(), call()]);
  const busy = answers.find(({ status }) => status === 503);
  assert.deepEqual([codesOf(busy.body), busy.headers.get("retry-after")], [["environment"], "2"]);
  assert.ok(answers.some(({ status }) => status === 200));
});

Deno.test("files too large for Netlify are withheld, with the reason", async () => {
  const files = [textFile("mermaid.svg", "漢".repeat(1_500_000))];
  const { status, body } = await call({
    mermaid: { [drawDiagram]: () => renderResult("mermaid", { files }) },
  });
  assert.deepEqual([status, codesOf(body), body.drafts], [422, ["response-too-large"], undefined]);
});

Deno.test("a crash shows the caller no stack, and the log no content", async () => {
  const crash = () => Promise.reject(new Error("private words"));
  const { status, body, lines } = await call({ mermaid: { [drawDiagram]: crash } });
  assert.equal(status, 500);
  assert.doesNotMatch(JSON.stringify(body), /private|\.ts/);
  assert.doesNotMatch(lines[0], /private/);
});

Deno.test("a caller that leaves stops its work", async () => {
  const leaving = new AbortController();
  let starts = 0;
  // A browser starts once drawing has begun.
  const watched = inProcessHost({ onStart: () => (starts++, leaving.abort()) }, {
    maxWaiting: 0,
    deadlineMs: 25_000,
  });
  const body = { ...REQUEST, maxWidth: 10, maxRepairs: 8 };
  assert.equal((await call({ body, mermaid: watched, signal: leaving.signal })).status, 499);
  await watched.close();
  assert.equal(starts, 1);
});
