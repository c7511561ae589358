import assert from "node:assert/strict";
import { InputError } from "../../lib/input/input_error.ts";
import { type SplitOptions, splitOptionsSchema } from "../../lib/split/options.ts";
import { split } from "../../lib/split/split.ts";
import { SplitStream } from "../../lib/split/split_stream.ts";
import { Splitter } from "../../lib/split/splitter.ts";
import { realDocuments } from "./corpus.ts";

function* chunks(text: string, size: number): Generator<string> {
  for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
}

async function streamed(source: Iterable<unknown>, options: SplitOptions) {
  const stream = new SplitStream(options);
  const parts = await Array.fromAsync(ReadableStream.from(source).pipeThrough(stream));
  return { ...await stream.result, parts };
}

const splitter = (options: SplitOptions): Splitter =>
  new Splitter(splitOptionsSchema.parse(options));

Deno.test("a stream of a real document gives what split gives", async () => {
  for (const [index, { text }] of realDocuments().entries()) {
    const options: SplitOptions = index % 2 ? { to: "discord" } : { limit: 700, unit: "bytes" };
    assert.deepEqual(await streamed(chunks(text, 17 + 31 * index), options), split(text, options));
  }
});

Deno.test("a stream's header has no total, and a lone part has none", async () => {
  const options = { limit: 30, header: true };
  const { parts } = await streamed(chunks("x".repeat(32), 1), options);
  assert.deepEqual(
    parts.map(({ text }) => text),
    [1, 2, 3, 4].map((i) => `### Part ${i}\n\n${"x".repeat(8)}`),
  );
  const lone = await streamed(["one", "\n".repeat(200)], options);
  assert.deepEqual(lone.parts, [{ text: "one", size: 3, start: 0, end: 203 }]);
});

Deno.test("a part is given as soon as the lines after its cut are known", () => {
  const stream = splitter({ limit: 200 });
  const paragraph = `${"word ".repeat(9)}end\n\n`;
  assert.deepEqual([1, 2, 3, 4, 5].map(() => stream.push(paragraph).length), [0, 0, 0, 0, 1]);
});

Deno.test("an endless line is held for no more than about twice the limit", () => {
  const stream = splitter({ limit: 200 });
  let given = 0;
  for (let length = 1; length <= 3_000; length++) {
    given = stream.push("x").at(-1)?.end ?? given;
    assert.ok(length - given <= 401, `${length - given} held`);
  }
});

Deno.test("a defect ends an endless stream, and the parts before it stand", async () => {
  function* endless(): Generator<string> {
    while (true) yield "word ";
  }
  const { parts, defects } = await streamed(endless(), { limit: 50, maxParts: 2 });
  assert.deepEqual([parts.length, defects[0].code], [2, "too-many-parts"]);
});

Deno.test("the result settles when the stream is aborted or cancelled", async () => {
  const [aborted, cancelled] = [new SplitStream(), new SplitStream()];
  await aborted.writable.abort();
  await cancelled.readable.cancel();
  for (const { result } of [aborted, cancelled]) {
    assert.equal((await result).defects[0].code, "stream-interrupted");
  }
});

Deno.test("bytes are refused with the remedy, and bad options at once", async () => {
  await assert.rejects(streamed([new Uint8Array(1)], {}), /TextDecoderStream/);
  assert.throws(() => new SplitStream({ limit: -1 }), InputError);
});
