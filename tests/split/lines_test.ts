import assert from "node:assert/strict";
import { Parser } from "commonmark";
import * as fc from "fast-check";
import { chunkByLines } from "../../lib/split/chunk_by_lines.ts";
import { seeded } from "../seeded.ts";
import { soup } from "./documents.ts";
import { F, texts, warnings } from "./texts.ts";

Deno.test("plain text is cut after the last newline that fits", () => {
  assert.deepEqual(chunkByLines("one\ntwo\nthree", 9), ["one\ntwo\n", "three"]);
  assert.deepEqual(chunkByLines("a\nbcdefg", 4), ["a\n", "bcde", "fg"]);
  assert.deepEqual(chunkByLines("abc\r\nd", 4), ["abc", "\r\nd"]);
  assert.deepEqual(chunkByLines("", 4), []);
});

Deno.test("plain parts join back exactly", () =>
  fc.assert(
    fc.property(soup, fc.integer({ min: 2, max: 200 }), (text, limit) => {
      assert.equal(chunkByLines(text, limit).join(""), text);
    }),
    seeded(),
  ));

Deno.test("with a language, each part has a fence that its own content cannot close", () => {
  assert.deepEqual(texts(`${F}\nab\ncdefghij\n`, { language: "md", limit: 19 }), [
    `\`${F}md\n${F}\nab\n\`${F}`,
    `${F}md\ncdefghij\n${F}`,
  ]);
  assert.deepEqual(texts(F, { language: "md", to: "slack" }), [`${F}\n\`\`\u200b\`\n${F}`]);
  assert.deepEqual(warnings("x".repeat(30), { language: "", limit: 20 }), ["line-cut"]);
});

Deno.test("to another parser, each part of any code is one block, and none of it is lost", () =>
  fc.assert(
    fc.property(soup, fc.integer({ min: 20, max: 200 }), (text, limit) => {
      const code = texts(text, { language: "sh", limit }).map((part) => {
        const { firstChild: block } = new Parser().parse(part);
        assert.deepEqual([block.info, block.next], ["sh", null]);
        return block.literal;
      });
      assert.equal(
        code.join("").replace(/\s/g, ""),
        text.replace(/\s/g, "").replaceAll("\0", "\ufffd"),
      );
    }),
    seeded(),
  ));
