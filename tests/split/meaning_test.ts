import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { F, rows, texts, warnings } from "./texts.ts";

const html = (text: string): string => new MarkdownIt().render(text);
const words = (count: number): string => "word ".repeat(count).trim();

Deno.test("a line that a cut would make a link definition stays text", () => {
  for (const to of ["github", "discord"]) {
    const [, second] = texts("Results were:\n[ERROR]: timeout", { to, limit: 17 });
    assert.match(html(second), /\[ERROR\]: timeout/);
  }
});

Deno.test("a definition in another part than its use is shown, with a warning", () => {
  const text = `See [this][1].[^n] ${words(16)}\n\nAnd [that][2].\n\n[1]: /a\n[2]: /b\n[^n]: Note`;
  const last = html(texts(text, { limit: 100 }).at(-1));
  for (const shown of ["[1]: /a", 'href="/b"', "[^n]: Note"]) assert.ok(last.includes(shown), last);
  assert.deepEqual(warnings(text, { limit: 100 }), ["reference-separated"]);
  assert.deepEqual(texts(text), [text]);
});

Deno.test("a label with code in it uses its definition, and one inside code does not", () => {
  const last = (use) =>
    texts(`${words(19)}\n\n${use}\n\n[\`Map\`]: /a\n[b]: /b`, { limit: 100 }).at(-1);
  assert.match(html(last("See [`Map`][].")), /<a href="\/a"><code>Map/);
  assert.match(html(last("See `a[b]`.")), /\[b\]: \/b/);
});

Deno.test("marks in two definitions are no span, so no cut adds one to an address", () => {
  const text = `See [a] and [b].\n\n[a]: /_one\n[b]: /two\n${"[c]: /three\n".repeat(6)}[d]: /four_`;
  const parts = texts(text, { limit: 40 });
  assert.match(html(parts[0]), /href="\/two"/);
  assert.equal(parts.join("").match(/_/g).length, 2);
});

Deno.test("a definition moves whole to the next part", () => {
  const definition = '[b]: https://b.example/a-long-address "A title"';
  const text = `See [a] and [b] here.\n\n[a]: https://a.example/1\n${definition}`;
  for (const limit of [70, 90]) {
    assert.equal(texts(text, { limit })[1].trim(), definition);
    assert.deepEqual(warnings(text, { limit }), ["reference-separated"]);
  }
});

Deno.test("a definition whose address starts with a no-break space is shown too", () => {
  const [, last] = texts(`${words(12)}\n\n[a]:\u00a0/one\n[b]: /two`, { limit: 62 });
  assert.match(html(last), /\[a\]:\s\/one\s+\[b\]: \/two/);
});

Deno.test("a span longer than a part is closed and reopened", () => {
  for (const mark of ["**", "*", "_", "***", "~~", "||"]) {
    for (const inner of [words(30), words(200), rows(40, () => words(3))]) {
      for (const part of texts(mark + inner + mark, { to: "discord", limit: 100 })) {
        assert.equal(part.replace(/word(\sword)*/, ""), mark + mark);
      }
    }
  }
  for (const before of ["", "Run "]) {
    for (const part of texts(`${before}${F}${words(90)}${F}`, { to: "slack", limit: 100 })) {
      assert.match(part, /^(Run)?\s?```[word\s]+```$/);
    }
  }
});

Deno.test("a spoiler that fits in a part moves whole", () => {
  const spoiler = `||${words(10)}||`;
  assert.equal(texts(`${words(15)} ${spoiler}`, { to: "discord", limit: 100 })[1], spoiler);
});

Deno.test("each part of a >>> quote, an alert or a formula is one too", () => {
  const cases = [
    [`>>> ${rows(30, () => "a line")}`, "discord", /^>>> [a line\n]+$/],
    [`> [!NOTE]\n${rows(30, () => "> a line")}`, "github", /^> \[!NOTE\](\n> [a line]+)+$/],
    [`$$\n${rows(60, () => "a_1 = b")}\n$$`, "github", /^\$\$(\na_1 = b)+\n\$\$$/],
  ];
  for (const [text, to, shape] of cases) {
    for (const part of texts(text, { to, limit: 80 })) assert.match(part, shape);
  }
});

Deno.test("a list numbered 1. 1. 1. counts on, and its items keep their content", () => {
  const parts = texts(rows(20, (i) => `1. Step ${i + 1}\n   - sub`), { limit: 42 });
  assert.equal(parts.length, 10);
  for (const part of parts) {
    assert.match(part, /^(\d+)\. Step \1\n/);
    assert.equal(html(part).match(/<ol/g).length, 1);
  }
});
