import assert from "node:assert/strict";
import { textStream } from "../../lib/stream/text_stream.ts";
import { bytes, cut, settle, tap } from "./chunks.ts";

Deno.test("textStream gives the text with its line endings", async () => {
  const source = ReadableStream.from(cut(bytes("\ufeffé\r\nb\rc"), [1]));
  assert.equal((await Array.fromAsync(textStream(source))).join(""), "é\r\nb\rc");
});

Deno.test("textStream gives the text before a failure, and then the failure", async () => {
  const reader = textStream(new Response("abcdef").body, { maxBytes: 4 }).getReader();
  await settle();
  assert.equal((await reader.read()).value, "abcd");
  await assert.rejects(reader.read(), { code: "too-large" });
});

Deno.test("textStream reads one chunk ahead at most", async () => {
  let pulled = 0;
  async function* endless() {
    while (true) yield bytes(String(++pulled));
  }
  const reader = textStream(endless()).getReader();
  await reader.read();
  await settle();
  assert.ok(pulled <= 2);
  await reader.cancel();
});

Deno.test("cancelling a textStream releases an idle source", async () => {
  const source = tap<Uint8Array>();
  await textStream(source.stream).cancel();
  await settle();
  assert.ok(source.cancelled);
});
