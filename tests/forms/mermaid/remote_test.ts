import assert from "node:assert/strict";
import { createMermaidHandler } from "../../../functions/mermaid/handler.ts";
import { textFile } from "../../../lib/result/artifact.ts";
import { remoteMermaid } from "../../../lib/forms/mermaid/remote.ts";
import { render } from "../../../lib/forms/render.ts";
import { renderResult } from "../../../lib/forms/result.ts";
import { chain, codesOf, requestFor } from "../../mermaid/drawing.ts";
import { assertRefused } from "../../refusal.ts";
import { deadUrl, listen } from "../../server.ts";

const sound = renderResult("mermaid", { files: [textFile("mermaid.svg", "<svg/>")] });
const [svg] = sound.artifacts;

function call(options, signal) {
  const mermaid = remoteMermaid({ token: "secret", ...options });
  return render(requestFor(chain("a")), { mermaid, signal });
}

function assertFault(result, message) {
  assert.deepEqual([codesOf(result), result.artifacts], [["environment"], []]);
  assert.match(result.defects[0].message, message);
}

Deno.test("the call carries the token, the request id and every option", async () => {
  const seen = [];
  await using server = listen(async (request) => {
    const headers = ["authorization", "x-request-id"].map((name) => request.headers.get(name));
    seen.push([new URL(request.url).pathname, ...headers, (await request.json()).maxRepairs]);
    return Response.json(sound);
  });
  assert.deepEqual(await call({ url: server.url, requestId: "id-1" }), sound);
  await call({ url: `${server.url}/elsewhere` });
  assert.deepEqual(seen, [
    ["/mermaid", "Bearer secret", "id-1", 3],
    ["/elsewhere", "Bearer secret", null, 3],
  ]);
});

Deno.test("a portable request is answered by its source alone", async () => {
  const source = renderResult("mermaid", { files: [textFile("mermaid.mmd", "flowchart TD")] });
  const mermaid = remoteMermaid({
    url: "http://site",
    token: "t",
    fetch: () => Response.json(source),
  });
  assert.deepEqual(
    await render({ ...requestFor(chain("a")), portable: true }, { mermaid }),
    source,
  );
});

const withFile = (change) => Response.json({ ...sound, artifacts: [{ ...svg, ...change }] });
const WRONG_ANSWERS = [
  ["HTML", () => new Response("<h1>Bad gateway</h1>", { status: 502 }), /answered 502/],
  ["other JSON", () => Response.json({ ok: true }), /not a result/],
  ["another form's result", () => Response.json({ ...sound, form: "tree" }), /not a result/],
  ["a redirect", (request) => Response.redirect(request.url), /answered 302/],
  ["a refusal of the token", createMermaidHandler({ token: "another" }), /SHOW_ME_MERMAID_TOKEN/],
  ["a login page", () => new Response("<h1>Log in</h1>", { status: 401 }), /site is public/],
  ["a wrong hash", () => withFile({ content: "<svg >" }), /hash/],
  ["broken base64", () => withFile({ encoding: "base64" }), /hash/],
  ["ready with no picture", () => Response.json({ ...sound, artifacts: [] }), /contradicts/],
];

for (const [name, answer, message] of WRONG_ANSWERS) {
  Deno.test(`a function that answers ${name} is an environment defect, and is asked once`, async () => {
    let calls = 0;
    await using server = listen((request) => (calls++, answer(request)));
    assertFault(await call({ url: server.url }), message);
    assert.equal(calls, 1);
  });
}

Deno.test("a function that is down is an environment defect", async () => {
  assertFault(await call({ url: await deadUrl() }), /cannot be reached/);
});

Deno.test("a failed connection is tried once more, and no more", async () => {
  await using server = listen(() => Response.json(sound));
  for (const [failures, status] of [[1, "ready"], [2, "not-ready"]]) {
    let calls = 0;
    const flaky = (...given) =>
      calls++ < failures ? Promise.reject(new TypeError("reset")) : fetch(...given);
    assert.equal((await call({ url: server.url, fetch: flaky })).status, status);
    assert.equal(calls, 2);
  }
});

Deno.test("the deadline covers a body that never ends", async () => {
  await using server = listen(() => new Response(new ReadableStream()));
  assertFault(await call({ url: server.url, timeoutMs: 50 }), /within 0.05 s/);
});

Deno.test("a caller's abort rejects with its reason", async () => {
  const leaving = new AbortController();
  await using server = listen(() => {
    leaving.abort(new Error("left"));
    return new Response(new ReadableStream());
  });
  await assert.rejects(call({ url: server.url }, leaving.signal), /left/);
});

Deno.test("a bad address or token is refused at once", async () => {
  await assertRefused(() => call({ url: "example.com" }), { path: "url", message: /http/ });
  const url = "http://127.0.0.1";
  await assertRefused(() => call({ url, token: "" }), { path: "token", message: /ASCII/ });
});
