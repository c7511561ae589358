import assert from "node:assert/strict";
import { relay } from "../../lib/mod.ts";
import { chat, codes } from "../deliver/memory_chat.ts";
import { bytes, cut } from "../stream/chunks.ts";
import { agent, CLIENTS, MODELS } from "./clients.ts";
import { modelServer } from "./model_server.ts";

globalThis.AI_SDK_LOG_WARNINGS = false;
// The SDKs keep connections of their own.
const test = (name, fn) => Deno.test({ name, fn, sanitizeResources: false, sanitizeOps: false });
const pause = () => new Promise((wake) => setTimeout(wake, 3));

async function relayed(source, options) {
  const { messages, calls, send, edit } = chat();
  const result = await relay(source, {
    to: "telegram-html",
    send,
    edit,
    editIntervalMs: 0,
    ...options,
  });
  return { result, text: messages.join("\n---\n"), shown: calls.map(({ text }) => text) };
}

/** Relays a model's turns. With any SDK but Vercel's, a program runs the loop of tools itself. */
async function answered(name, turns, options) {
  await using server = modelServer(turns, pause);
  const ask = () => CLIENTS[name](server.url);
  async function* loop() {
    for (const _ of turns) yield* await ask();
  }
  const loops = turns.length > 1 && !name.startsWith("AI SDK");
  return await relayed(loops ? loop() : await ask(), options);
}

const NAMES = Object.keys(CLIENTS);

test("an answer's text is posted, its sources are listed, and its reasoning is never shown", async () => {
  const source = { cite: "https://example.com/a_(b)", title: "A [b]\n*c*" };
  const say = [{ think: "The prompt says" }, "It is ", source, "**sunny**", source, " today."];
  for (const name of NAMES) {
    const { result, text, shown } = await answered(name, [{ say }]);
    assert.deepEqual([result.defects, result.warnings], [[], []], name);
    const list = '1. <a href="https://example.com/a_(b)">A [b] *c*</a>';
    assert.equal(text, `It is <b>sunny</b> today.\n\nSources:\n\n${list}`, name);
    assert.doesNotMatch(shown.join(), /prompt/, name);
  }
});

test("reasoning is folded on request", async () => {
  // The AI SDK reads no reasoning from Chat Completions.
  for (const name of NAMES.filter((name) => name !== "AI SDK with Chat Completions")) {
    const { text } = await answered(name, [{ say: [{ think: "Hmm." }, "Yes."] }], {
      reasoning: "fold",
    });
    assert.match(text, /<blockquote expandable>[^]*Hmm\.<\/blockquote>\s+Yes\.$/, name);
  }
});

test("reasoning stays in its fold, however it starts and whatever it quotes", async () => {
  for (const chunks of [[" the user asks"], ["... so it asks"], ["No </th", "ink> as it asks"]]) {
    const events = [
      ...chunks.map((reasoning) => ({ choices: [{ delta: { reasoning } }] })),
      { choices: [{ delta: { content: "Yes." }, finish_reason: "stop" }] },
    ];
    const { result, text } = await relayed(ReadableStream.from(events), { reasoning: "fold" });
    assert.deepEqual(result.defects, []);
    assert.match(text, /^[^\n]*Reasoning[^]*<blockquote expandable>.* asks<\/blockquote>\s+Yes\.$/);
  }
});

const WITH_TOOL = [{ say: ["Let me look.", { tool: "weather" }], end: "tool" }, {
  say: ["Sunny."],
}];

test("steps are parted by a blank line, and a passing line names the tool alone", async () => {
  for (const name of NAMES.filter((name) => !name.startsWith("fetch"))) {
    const { result, text, shown } = await answered(name, WITH_TOOL);
    assert.deepEqual(
      [result.defects, result.warnings, text],
      [[], [], "Let me look.\n\nSunny."],
      name,
    );
    assert.ok(shown.includes("Let me look.\n\n<i>Using weather…</i>"), name);
    assert.doesNotMatch(shown.join(), /Atlantis/, name);
  }
});

test("toolStatus words the line as plain text, or turns it off", async () => {
  const turns = [{ say: [{ tool: "weather" }], end: "tool" }, WITH_TOOL[1]];
  const first = async (toolStatus) =>
    (await answered("Anthropic", turns, { toolStatus, secrets: ["hunter2"] })).shown[0];
  assert.equal(
    await first((name) => `<b> ${name}_* hunter2 ok`),
    "<i>&lt;b&gt; weather_* *** ok</i>",
  );
  assert.deepEqual([await first(false), await first(() => undefined)], ["Sunny.", "Sunny."]);
  const { result, text } = await answered("Anthropic", turns, { toolStatus: () => assert.fail() });
  assert.deepEqual([text, result.status, result.warnings[0].code], [
    "Sunny.",
    "ready",
    "preview-skipped",
  ]);
});

test("a stream that ends on a tool call leaves no passing line, and says that more may be due", async () => {
  const { result, text } = await answered("fetch of Messages", [WITH_TOOL[0]]);
  assert.deepEqual([text, result.warnings.map(({ code }) => code)], ["Let me look.", [
    "ended-on-tool",
  ]]);
  const silent = await answered("fetch of Messages", [{ say: [{ tool: "weather" }], end: "tool" }]);
  assert.deepEqual([silent.text, codes(silent.result)], ["<i>The model gave no answer.</i>", [
    "answer-empty",
  ]]);
});

test("each way to fall short has its own finding, and the reader is told", async () => {
  const ends = {
    error: "model-failed",
    refusal: "model-refused",
    length: "token-limit",
    cut: "answer-incomplete",
  };
  for (const name of NAMES) {
    for (const [end, code] of Object.entries(ends)) {
      const { result, text } = await answered(name, [{ say: ["It is ", "**very sun"], end }]);
      assert.match(
        text,
        /^It is <b>very sun<\/b>\n\n<i>The answer was cut short[^<]*<\/i>$/,
        `${name}: ${end}`,
      );
      // A helper notices the cut itself, and throws.
      const throws = end === "cut" && name.includes("helper") && result.cause;
      assert.deepEqual(codes(result), [throws ? "source-failed" : code], `${name}: ${end}`);
      if (end === "error") assert.match(result.defects[0].message, /fell over/, name);
    }
    const { result, text } = await answered(name, [{ say: [{ think: "Hmm." }] }]);
    assert.deepEqual(
      [codes(result), text],
      [["answer-empty"], "<i>The model gave no answer.</i>"],
      name,
    );
  }
});

test("a refused key is an error, which the reader is not shown", async () => {
  // The other calls reject before there is a stream.
  for (const name of NAMES.filter((name) => /AI SDK|helper|fetch/.test(name))) {
    const { result, text } = await answered(name, [{ say: [], end: "unauthorized" }]);
    assert.deepEqual([codes(result), text], [
      ["model-failed"],
      "<i>The answer was cut short by an error.</i>",
    ], name);
    assert.match(
      `${result.defects[0].message} ${result.cause.message}`,
      /key is wrong.*key is wrong/,
      name,
    );
  }
});

test("OpenAI's words of refusal are shown, and are no answer", async () => {
  const streams = [
    [{ choices: [{ delta: { refusal: "I can't." } }] }, { choices: [{ finish_reason: "stop" }] }],
    [{ type: "response.refusal.delta", delta: "I can't." }, { type: "response.completed" }],
  ];
  for (const events of streams) {
    const { result, text } = await relayed(ReadableStream.from(events));
    assert.deepEqual([codes(result), text.split("\n")[0]], [["model-refused"], "I can't."]);
  }
});

test("an event that is not known is skipped", async () => {
  const [one, two] = ["One", " two"].map((text) => ({ type: "text-delta", text }));
  const events = [one, { type: "new", text: "No", delta: "No" }, null, 7, two, { type: "finish" }];
  const { result, text } = await relayed(ReadableStream.from(events));
  assert.deepEqual([result.status, text], ["ready", "One two"]);
});

test("a model's stream with no event at all is not an empty text", async () => {
  const headers = { "content-type": "text/event-stream" };
  const { result } = await relayed(new Response("", { headers }));
  assert.deepEqual(codes(result), ["answer-incomplete"]);
});

test("the AI SDK's response to a browser, and a response of plain text, are sources too", async () => {
  await using server = modelServer(WITH_TOOL);
  const { result, text } = await relayed(agent(MODELS.anthropic(server.url)).response());
  assert.deepEqual([result.defects, text], [[], "Let me look.\n\nSunny."]);
  assert.equal((await relayed(new Response("**Hi**"))).text, "<b>Hi</b>");
  await assert.rejects(relayed(Response.json({ choices: [] })), /stream: true/);
});

test("raw events are refused however they are cut, and nothing is posted", async () => {
  const turn = [{ say: ["Hello"] }];
  const raw = [': PROCESSING\r\n\r\ndata:{"candidates":[]}\r\n\r\n'];
  for (const name of NAMES.filter((name) => !/AI SDK|helper/.test(name))) {
    await using server = modelServer(turn);
    const source = await CLIENTS[name](server.url);
    raw.push(await new Response(source.body ?? source.toReadableStream()).text());
  }
  for (const text of raw) {
    for (const chunks of [[text], cut(text, [1]), cut(bytes(`\ufeff${text}`), [7])]) {
      const { calls, send, edit } = chat();
      await assert.rejects(
        relay(ReadableStream.from(chunks), { send, edit }),
        /raw text.*Pass the/,
        text,
      );
      assert.deepEqual(calls, []);
    }
  }
  const asCode = await relayed(ReadableStream.from([raw[0]]), { language: "text" });
  assert.match(asCode.text, /candidates/);
});

test("text that only starts as an event does is an answer", async () => {
  for (
    const answer of [
      "d",
      "data: none",
      "id: 7\nevent: launch",
      '{"type":"error","id":1}',
      ": so\nthere",
    ]
  ) {
    const { result, text } = await relayed(ReadableStream.from(cut(answer, [1])));
    assert.deepEqual([result.status, text.replaceAll("&quot;", '"')], ["ready", answer]);
  }
});
