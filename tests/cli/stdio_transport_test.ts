import assert from "node:assert/strict";
import { consumeStream } from "../../lib/stream/consume_stream.ts";
import { SHOW_ME, showMe } from "./show_me.ts";

const clientInfo = { name: "script", version: "1" };
const OPENING = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo },
  },
  { method: "notifications/initialized" },
];
const SPLIT = {
  id: 2,
  method: "tools/call",
  params: { name: "split_message", arguments: { text: "hi" } },
};

/** Pipes the messages in, with no newline after the last, and closes the pipe at once. */
async function feed(...messages) {
  const input = [...OPENING, ...messages]
    .map((message) => JSON.stringify({ jsonrpc: "2.0", ...message })).join("\n");
  const { code, stdout, stderr } = await showMe("mcp", { input });
  return { code, stderr, answers: stdout.trimEnd().split("\n").map((line) => JSON.parse(line)) };
}

Deno.test("mcp answers a client that closes its input straight after its last request", async () => {
  const { code, answers } = await feed(SPLIT);
  assert.deepEqual([code, answers.map(({ id }) => id)], [0, [1, 2]]);
  assert.deepEqual(answers[1].result.structuredContent.parts, [{ text: "hi", size: 2 }]);
});

Deno.test("mcp does not wait to answer a request that was cancelled", async () => {
  const { code } = await feed(SPLIT, {
    method: "notifications/cancelled",
    params: { requestId: 2 },
  });
  assert.equal(code, 0);
});

Deno.test("mcp says that it skipped a line that is no message, and goes on", async () => {
  const { stderr, answers } = await feed({ hello: true }, SPLIT);
  assert.equal(stderr, "show-me: skipped a line that is not a JSON-RPC message.\n");
  assert.equal(answers.at(-1).id, 2);
});

Deno.test("mcp exits 2 at a message that is too long to read, and says so", async () => {
  const { code, stderr } = await showMe("mcp", { input: "x".repeat(10 * 2 ** 20 + 1) });
  assert.equal(code, 2);
  assert.match(stderr, /more than 10 MiB/);
});

Deno.test("mcp ends on a signal while its input is still open", async () => {
  const [name, ...args] = [...SHOW_ME, "mcp"];
  const child = new Deno.Command(name, { args, stdin: "piped", stdout: "piped" }).spawn();
  const input = child.stdin.getWriter();
  await input.write(new TextEncoder().encode('{"jsonrpc":"2.0","id":1,"method":"ping"}\n'));
  await consumeStream(child.stdout, { onLine: () => child.kill("SIGTERM") });
  assert.equal((await child.status).code, 0);
  await input.close();
});
