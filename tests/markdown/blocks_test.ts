import assert from "node:assert/strict";
import { Parser } from "commonmark";
import * as fc from "fast-check";
import { listBlocks } from "../../lib/markdown/blocks.ts";
import { codeOf } from "../../lib/markdown/line.ts";
import { scanLines } from "../../lib/markdown/scanner.ts";
import { seeded } from "../seeded.ts";
import { hardMarkdown, soup } from "../split/documents.ts";
import { F } from "../split/texts.ts";

Deno.test("fences and tables are listed at any depth, with their places", () => {
  const text =
    `> - ${F} mermaid\n>   a --> b\n>   ${F}\n\n1. | k | v |\n   |:-:|--:|\n   | a\\|b | c |\n\n~~~\nopen`;
  assert.deepEqual(
    listBlocks(text).map(({ start, end, ...block }) => [text.slice(start, end), block]),
    [
      [`${F} mermaid\n>   a --> b\n>   ${F}`, {
        kind: "fence",
        content: "a --> b\n",
        closed: true,
      }],
      ["| k | v |\n   |:-:|--:|\n   | a\\|b | c |", {
        kind: "table",
        content: "",
        closed: false,
      }],
      ["~~~\nopen", { kind: "fence", content: "open\n", closed: false }],
    ],
  );
});

Deno.test("in chat, a fence may close at the end of its last line of code", () => {
  const text = `${F}sql\n  id = 1;${F}\nDone`;
  const read = (chatRules) =>
    [...scanLines(text, { chatRules })].filter(({ role }) => role === "code")
      .map((line) => [codeOf(line), line.closes]);
  assert.deepEqual(read(true), [["  id = 1;", true]]);
  assert.deepEqual(read(false), [[`  id = 1;${F}`, false], ["Done", false]]);
});

function referenceFences(text: string): string[] {
  const walker = new Parser().parse(text).walker();
  const fences = [];
  for (let step; (step = walker.next());) {
    if (step.node.type === "code_block" && step.node.info !== null) fences.push(step.node.literal);
  }
  return fences;
}

Deno.test("the scanner finds the fences that the reference parser finds", () =>
  fc.assert(
    fc.property(fc.oneof(soup, hardMarkdown), (scraps) => {
      // The reference has no tables, no depth limit, and its own ideas about these characters.
      const text = scraps.replace(/[|\0\ufeff\u00a0]/g, "x");
      fc.pre(!/[-*> \t]{100}/.test(text));
      const squeeze = (code: string): string => code.replace(/[ \t]/g, "").trimEnd();
      assert.deepEqual(
        listBlocks(text).map(({ content }) => squeeze(content)),
        referenceFences(text).map(squeeze),
      );
    }),
    seeded(400),
  ));
