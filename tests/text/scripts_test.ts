import assert from "node:assert/strict";
import { lowered, raised } from "../../lib/text/scripts.ts";

Deno.test("a script is in small characters if Unicode has them all, and else in brackets", () => {
  assert.deepEqual(
    ["2", "n+1", "−3", "th", "®", "1/2", "q", "😀", ""].map(raised),
    ["²", "ⁿ⁺¹", "⁻³", "ᵗʰ", "®", "^(1/2)", "^(q)", "^(😀)", ""],
  );
  assert.deepEqual(["2", "i=1", "b", "a b"].map(lowered), ["₂", "ᵢ₌₁", "_(b)", "_(a b)"]);
});

Deno.test("every small character is a form of the one that it stands for", () => {
  for (let code = 0x21; code < 0x7f; code++) {
    const char = String.fromCharCode(code);
    for (const small of [raised(char), lowered(char)].filter(({ length }) => length === 1)) {
      assert.equal(small.normalize("NFKC").replace("−", "-"), char);
    }
  }
});
