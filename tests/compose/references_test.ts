import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { compose, relay } from "../../lib/mod.ts";

const F = "```";
const FILLER = "Some more words go here.\n\n".repeat(12);
const html = (text) => new MarkdownIt({ html: true }).render(text);

async function texts(contents, options) {
  const { parts, defects } = await compose({
    items: contents.map((content) => ({ content })),
    ...options,
  });
  assert.deepEqual(defects, []);
  return parts.map(({ text }) => text);
}

Deno.test("a definition in another part is copied to where it is used, and shown once", async () => {
  const content =
    `See [the docs][d] and this[^n].\n\n${FILLER}End.\n\n[d]: https://e.org/d\n[^n]: A note.`;
  const [first, ...rest] = await texts([content], { to: "github", limit: 200 });
  assert.match(html(first), /<a href="https:\/\/e.org\/d">the docs<\/a>/);
  assert.match(first, /this\[\^n\][^]*\n\n\[\^n\]: A note\.$/);
  assert.match(rest.at(-1), /End\.\n$/);
  const [telegram] = await texts([content], { to: "telegram-html", limit: 200 });
  assert.match(
    telegram,
    /<a href="https:\/\/e.org\/d">the docs<\/a> and this\[n\][^]*\[n\] A note\.$/,
  );
});

Deno.test("in a live stream a definition may come too late, and is then shown as text", async () => {
  const content =
    `See [the docs][d] and this[^n].\n\n${FILLER}[d]: https://e.org/d\n[^n]: A note.\n\n${FILLER}[Again][d].`;
  const options = { to: "github", limit: 200, header: false };
  assert.match(html((await texts([content], options))[0]), /<a href="https:\/\/e.org\/d">the docs/);
  const { delivered, warnings } = await relay(ReadableStream.from([content]), {
    ...options,
    send() {},
  });
  const parts = delivered.map(({ text }) => html(text));
  assert.match(parts[0], /See \[the docs\]\[d\] and this\[n\]\./);
  assert.match(parts.join(""), /\[d\]: https:\/\/e.org\/d\n\[n\] A note\./);
  assert.match(parts.at(-1), /<a href="https:\/\/e.org\/d">Again/);
  assert.deepEqual(warnings.map(({ code }) => code), ["reference-separated"]);
});

Deno.test("two items that define the same label each keep their own", async () => {
  const item = (name) =>
    `${name} [1], [more][1], [1][] and[^1] \`[1]\`\n\n[1]: https://e.org/${name}\n[^1]: Note ${name}.`;
  const [github] = await texts([item("a"), item("b")], { to: "github" });
  assert.deepEqual(
    html(github).match(/(?<=e.org\/)\w">\w+/g),
    ["a", "b"].flatMap((name) => ["1", "more", "1"].map((text) => `${name}">${text}`)),
  );
  assert.deepEqual(github.match(/\[\^\d\](: Note \w)?|`.*`/g), [
    "[^1]",
    "`[1]`",
    "[^1]: Note a",
    "[^2]",
    "`[1]`",
    "[^2]: Note b",
  ]);
});

Deno.test("a markdown fence that holds fences is lengthened, where the pairing is plain", async () => {
  const inner = `# Use\n${F}sh\nls\n${F}\nThen\n${F}py\nx\n${F}`;
  const { parts, repairs } = await compose({
    to: "github",
    items: [{ content: `A:\n${F}markdown\n${inner}\n${F}\nB` }],
  });
  assert.deepEqual([parts[0].text, repairs[0].action], [
    `A:\n\`${F}markdown\n${inner}\n\`${F}\nB\n`,
    "lengthen-fence",
  ]);
  for (const content of [`${F}md\n# A\n${F}\nB\n${F}sh\nls\n${F}`, `${F}md\n${F}sh\nls\n${F}`]) {
    assert.deepEqual(await texts([content], { to: "github" }), [`${content}\n`]);
  }
});

Deno.test("a log that looks like a fence keeps every word, and one with codes is cleaned", async () => {
  const shown = async (content, language) =>
    (await compose({ to: "discord", items: [{ content, language }] })).parts[0].text;
  assert.equal(
    await shown("~~~ Running\nok\n~~~", "text"),
    `${F}text\n~~~ Running\nok\n~~~\n${F}`,
  );
  assert.equal(await shown("5%\r\x1b[32mdone\x1b[0m", "text"), `${F}text\ndone\n${F}`);
  assert.equal(await shown("\x1b[32mdone", "ansi"), `${F}ansi\n\x1b[32mdone\n${F}`);
});

Deno.test("an open comment is closed where HTML is drawn, and is text in a chat", async () => {
  const items = [{ content: "<!-- open\n\nwords" }];
  assert.equal((await compose({ to: "github", items })).warnings[0].code, "html-closed");
  assert.equal((await compose({ to: "whatsapp", items })).parts[0].text, "<!-- open\n\nwords");
});

Deno.test("a patch is cut between files and hunks, and every part names its own", async () => {
  const hunk = (at, lines) =>
    `@@ -${at},0 +${at},${lines} @@\n${"+a new line of code\n".repeat(lines)}`;
  const file = (name, ...hunks) => `--- a/${name}\n+++ b/${name}\n${hunks.join("")}`;
  const patch = file("a.ts", hunk(1, 12), hunk(50, 12)) + file("b.ts", hunk(1, 14)) +
    file("c.ts", hunk(1, 70));
  const { parts } = await compose({
    to: "discord",
    limit: 500,
    header: false,
    items: [{ form: "patch", content: { patch } }],
  });
  const hunks = parts.map(({ text }) => text.match(/^\+a new/gm)?.length ?? 0);
  assert.deepEqual(hunks.filter(Boolean).slice(0, 2), [12, 12]);
  for (const { text } of parts.slice(1)) {
    assert.match(text, /^```diff\nNot an applicable patch\n+.*\w\.ts.*\n@@ /);
  }
});

Deno.test("a definition may have a no-break space before its address", async () => {
  const items = [{ content: "See [a].\n\n[a]:\u00a0https://a.test/1149" }];
  const { defects, parts } = await compose({ to: "telegram-html", items });
  assert.deepEqual(defects, []);
  assert.match(parts[0].text, /^See <a href="https:\/\/a.test\/1149">a<\/a>\.\s*$/);
});
