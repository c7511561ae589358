import assert from "node:assert/strict";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { INSIDE } from "../../lib/text/ruler.ts";
import { unicodeRuler as ruler } from "../../lib/text/unicode_ruler.ts";
import { wrap } from "../../lib/text/wrap.ts";
import { awkwardLine } from "../awkward_text.ts";
import { seeded } from "../seeded.ts";

const at = (text, columns) => wrap(text, { first: columns, rest: columns, ruler });

for (
  const [behaviour, text, columns, pieces] of [
    ["keeps the space at the end of its row", "one two three", 9, ["one two ", "three"]],
    ["moves a space that does not fit", "one two three", 7, ["one two", " three"]],
    ["keeps a wide character that the fold falls inside", "ab漢字漢", 5, ["ab漢", "字漢"]],
    ["keeps two trailing spaces", "abcd  ", 4, ["abcd", "  "]],
    ["breaks between CJK and a word", "漢字abcd", 6, ["漢字", "abcd"]],
    ["fills the row with a word that no row could hold", "a bcdefghij", 5, ["a bcd", "efghi", "j"]],
    ["moves a word that exactly fills a row", "a bcdef", 5, ["a ", "bcdef"]],
    ["keeps a joined emoji whole", "a👩‍👩‍👧👩‍👩‍👧", 4, ["a👩‍👩‍👧", "👩‍👩‍👧"]],
    ["does not normalise", "e\u0301e\u0301e\u0301", 2, ["e\u0301e\u0301", "e\u0301"]],
    ["gives one empty piece for empty text", "", 3, [""]],
    ["gives up on a grapheme wider than the row", "a漢", 1, undefined],
  ]
) Deno.test(`wrap ${behaviour}`, () => assert.deepEqual(at(text, columns), pieces));

Deno.test("wrapped pieces fit, join back exactly and end on grapheme boundaries", () => {
  const segmenter = new Intl.Segmenter();
  fc.assert(
    fc.property(awkwardLine, fc.integer({ min: 12, max: 40 }), (text, columns) => {
      const pieces = at(text, columns);
      assert.equal(pieces.join(""), text);
      const starts = new Set([...segmenter.segment(text)].map(({ index }) => index));
      let offset = 0;
      for (const piece of pieces) {
        assert(stringWidth(piece) <= columns);
        assert(starts.has(offset));
        offset += piece.length;
      }
    }),
    seeded(500),
  );
});

Deno.test("the cached ruler agrees with string-width", () => {
  fc.assert(
    fc.property(awkwardLine, (text) => assert.equal(ruler.width(text), stringWidth(text))),
    seeded(500),
  );
});

Deno.test("the ruler's table finds the same graphemes as the segmenter, in any script", () => {
  const unit = fc.oneof(
    fc.integer({ min: 0, max: 0xffff }),
    fc.integer({ min: 0x600, max: 0x11ff }),
    fc.constantFrom(0x0a, 0x0d, 0x200d, 0xfe0f, 0x2764, 0x94d, 0x915, 0xac00, 0xd83d, 0xdc69),
  );
  fc.assert(
    fc.property(fc.array(unit, { minLength: 30 }), (units) => {
      const text = String.fromCharCode(...units);
      const widths = ruler.graphemes(text).map((grapheme) => stringWidth(grapheme));
      assert.deepEqual(ruler.cells(text).filter((cell) => cell !== INSIDE), widths);
    }),
    seeded(1000),
  );
});
