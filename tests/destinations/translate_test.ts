import assert from "node:assert/strict";
import { DESTINATION_NAMES } from "../../lib/destinations/destinations.ts";
import { compose, split } from "../../lib/mod.ts";

const F = "```";
const Z = "\u200b";
const CHATS = ["telegram-html", "slack-mrkdwn", "discord", "whatsapp"];

async function written(content, to, options = {}) {
  const { parts, defects } = await compose({ to, items: [{ content }], ...options });
  assert.deepEqual(defects, []);
  return parts.map(({ text }) => text.trimEnd()).join("␞");
}

/** The source, and then what each of `CHATS` is sent. A missing one is the same as the one before. */
const EXAMPLES = [
  [
    "# A\n\n#### B *c*",
    "<b>A</b>\n\n<b>B <i>c</i></b>",
    "*A*\n\n*B _c_*",
    "# A\n\n**B *c***",
    "*A*\n\n*B _c_*",
  ],
  [
    "**a** *b* ~~c~~",
    "<b>a</b> <i>b</i> <s>c</s>",
    "*a* _b_ ~c~",
    "**a** *b* ~~c~~",
    "*a* _b_ ~c~",
  ],
  [
    "[a](https://e.org/?b&c) ![d](https://e.org/d.png)",
    '<a href="https://e.org/?b&amp;c">a</a> <a href="https://e.org/d.png">Image: d</a>',
    "<https://e.org/?b&amp;c|a> <https://e.org/d.png|Image: d>",
    "[a](https://e.org/?b&c) [Image: d](https://e.org/d.png)",
    "a (https://e.org/?b&c) Image: d (https://e.org/d.png)",
  ],
  ["[a](docs/a.md), [b](#b)", "a (docs/a.md), b"],
  ["- a\n  - b\n- [x] c", "• a\n    ◦ b\n☑ c", undefined, "- a\n  - b\n- ☑ c", "- a\n    ◦ b\n☑ c"],
  ["1. a\n1. b\n1. c", "1. a\n2. b\n3. c"],
  ["7. a\n1. b\n1. c", "7. a\n8. b\n9. c"],
  ["> a\n>\n> > b", "<blockquote>a\n\n› b</blockquote>", "> a\n> \n> › b"],
  [
    "> [!TIP]\n> a",
    "<blockquote>💡 <b>TIP</b>\na</blockquote>",
    "> 💡 *TIP*\n> a",
    "> 💡 **TIP**\n> a",
    "> 💡 *TIP*\n> a",
  ],
  ["a\n\n---\n\nb<br>c", "a\n\n──────────\n\nb\nc"],
  [
    `~~~py\nif a < b:\n\tf("${F}")\n~~~`,
    `<pre><code class="language-py">if a &lt; b:\n\tf("${F}")</code></pre>`,
    `${F}\nif a &lt; b:\n\tf("\`\`${Z}\`")\n${F}`,
    `${F}py\nif a < b:\n\tf("\`\`${Z}\`")\n${F}`,
    `${F}\nif a < b:\n\tf("\`\`${Z}\`")\n${F}`,
  ],
  [
    `${F}SELECT *\nFROM t;${F}\nDone`,
    "<pre>SELECT *\nFROM t;</pre>\nDone",
    `${F}\nSELECT *\nFROM t;\n${F}\nDone`,
  ],
  [
    `1. Run\n   ${F}\nls\n   ${F}\n2. Stop`,
    "1. Run\n<pre>ls</pre>\n2. Stop",
    `1. Run\n${F}\nls\n${F}\n2. Stop`,
  ],
  [
    "<details>\n<summary>More</summary>\n- a\n\n</details>\n\nb",
    "▸ <b>More</b>\n\n<blockquote expandable>• a</blockquote>\n\nb",
    "▸ *More*\n\n• a\n\nb",
    "▸ **More**\n\n- a\n\nb",
    "▸ *More*\n\n- a\n\nb",
  ],
  ["a <!-- b --> c\n\n<!--\nd\n\ne\n-->\nf &copy;", "a  c\n\nf ©"],
  ["a[^1]\n\n[^1]: b", "a[1]\n\n[1] b"],
  ["[ERROR]: timeout", "[ERROR]: timeout"],
  [
    "は**「重要」**です",
    "は<b>「重要」</b>です",
    `は${Z}*「重要」*${Z}です`,
    "は**「重要」**です",
    `は${Z}*「重要」*${Z}です`,
  ],
  [
    "*.log or **this**",
    "*.log or <b>this</b>",
    "`*.log` or *this*",
    "\\*.log or **this**",
    "`*.log` or *this*",
  ],
  ["a_b `c_`", "a_b <code>c_</code>", "a_b `c_`", "a\\_b `c_`", "a_b `c_`"],
  ["2*3*4", "<code>2*3*4</code>", "`2*3*4`"],
  [
    "__init__.py",
    "<b>__init__</b>.py",
    "*`__init__`*.py",
    "**\\_\\_init\\_\\_**.py",
    "*`__init__`*.py",
  ],
];

Deno.test("each construct becomes the nearest thing that a chat draws", async () => {
  for (const [source, ...expected] of EXAMPLES) {
    for (const [index, to] of CHATS.entries()) {
      expected[index] ??= expected[index - 1];
      assert.equal(await written(source, to), expected[index], `${to}: ${source}`);
    }
  }
});

Deno.test("Discord's own syntax passes through", async () => {
  const text =
    "||secret **x**|| __under__ <@123> <#45> <:ok:67> :smile: <t:1700000000:R>\n-# small";
  assert.equal(await written(text, "discord"), text);
  assert.equal(await written(">>> a\n\nb", "discord"), "> a\n> \n> b");
  const parts = (await written(`||${"hidden words ".repeat(30)}end||`, "discord", {
    limit: 120,
    header: false,
  })).split("␞");
  assert.ok(parts.length > 2);
  for (const part of parts) assert.match(part, /^\|\|[^|]+\|\|$/);
});

Deno.test("the Markdown routes keep tables and languages, and guard what they add", async () => {
  const kept =
    `## A *b*\n\n| a | b |\n|---|--:|\n| 1 | **2** |\n\n- [ ] c\n\n${F}py\nx = $y$\n${F}`;
  for (const to of ["telegram-rich", "slack-markdown"]) assert.equal(await written(kept, to), kept);
  assert.equal(
    await written("$5 and $10, a == b, c || d, Vec<u8>, \\(x^2\\)[^1]\n\n[^1]: e", "telegram-rich"),
    "\\$5 and \\$10, a \\=\\= b, c \\|\\| d, Vec\\<u8>, $x^2$[^1]\n\n[^1]: e",
  );
  assert.equal(await written("は**「重要」**です", "slack-markdown"), `は**${Z}「重要」${Z}**です`);
});

Deno.test("each of a receiver's caps ends a part", async () => {
  const table = (columns, rows) =>
    [" h |", "-|", ...Array(rows).fill(" x |")].map((cell) => `|${cell.repeat(columns)}`).join(
      "\n",
    );
  const cases = [
    ["telegram-html", "**b** ".repeat(250), /<b>b/g, 100],
    ["telegram-html", `[a](https://e.org/${"p".repeat(480)}) `.repeat(40), /<a /g, 18],
    ["telegram-rich", "- item\n".repeat(1200), /item/g, 500],
    ["slack-markdown", "## Title\n\ntext\n\n".repeat(60), /Title/g, 25],
    ["slack-markdown", table(2, 250), /\| x \| x/g, 99],
  ];
  for (const [to, content, pattern, most] of cases) {
    const counts = (await written(content, to)).split("␞").map((part) =>
      part.match(pattern).length
    );
    assert.ok(
      counts.length > 2 && Math.max(...counts) <= most && Math.max(...counts) > 0.8 * most,
      `${to} ${counts}`,
    );
  }
  assert.match(await written(table(21, 1), "telegram-rich"), /^\*\*h:\*\* x\n- /);
});

Deno.test("sizes are counted as the receiver counts them", async () => {
  const content = "[word](https://example.com/a/long/address) and more words & so on. ".repeat(90);
  const { parts: [telegram, ...none] } = await compose({
    to: "telegram-html",
    items: [{ content }],
  });
  assert.deepEqual([content.length > 4096, telegram.size, none], [true, 90 * 29 - 1, []]);
  const { parts } = await compose({ to: "slack-mrkdwn", items: [{ content: "& ".repeat(1400) }] });
  assert.deepEqual(parts.map(({ text, size }) => size === text.length && size <= 3000), [
    true,
    true,
    true,
  ]);
});

Deno.test("labels and headers go through the dialect", async () => {
  const { parts } = await compose({
    to: "telegram-html",
    limit: 60,
    items: [{ label: "\x1b[32ma<b> *c*\x1b[0m", content: "word ".repeat(15) }],
  });
  assert.match(parts[0].text, /^<b>Part 1\/\d<\/b>\n\n<b>a&lt;b&gt; \*c\*<\/b>\n\nword/);
});

Deno.test("each destination's payload is its receiver's own fields", async () => {
  const payloads = {};
  for (const to of DESTINATION_NAMES) {
    payloads[to] = (await compose({ to, items: [{ content: "a" }] })).parts[0].payload;
  }
  const telegram = { text: "a", parse_mode: "HTML", link_preview_options: { is_disabled: true } };
  const folded = { unfurl_links: false, unfurl_media: false };
  assert.deepEqual(payloads, {
    "composer": undefined,
    "github": { body: "a\n" },
    "discord": { content: "a", allowed_mentions: { parse: [] }, flags: 4 },
    "telegram": telegram,
    "slack": { text: "a", ...folded },
    "whatsapp": {
      messaging_product: "whatsapp",
      type: "text",
      text: { body: "a", preview_url: false },
    },
    "mattermost": { message: "a\n", props: { unsafe_links: "true" } },
    "telegram-html": telegram,
    "telegram-rich": { rich_message: { markdown: "a" } },
    "slack-mrkdwn": { text: "a", ...folded },
    "slack-markdown": { markdown_text: "a", ...folded },
    "teams": { type: "message", text: "a", textFormat: "extendedmarkdown" },
    "terminal": undefined,
  });
});

Deno.test("split points to compose, which takes the short names for their chat's dialect", async () => {
  assert.throws(() => split("a", { to: "slack-mrkdwn" }), /split only cuts\. Use compose/);
  for (const [to, bold] of [["telegram", "<b>a</b>"], ["slack", "*a*"]]) {
    assert.equal(await written("**a**", to), bold);
    assert.equal(await written("**a**", to, { adapt: false }), "**a**");
    assert.match(split("**a**", { to }).warnings[0].message, /Use compose/);
  }
});

Deno.test("a style that cannot be written safely is dropped, and its text is kept", async () => {
  const { parts, repairs, checks } = await compose({
    to: "discord",
    items: [{ content: "**pass `**kw` on**" }],
  });
  assert.deepEqual([parts[0].text, repairs[0].action], ["**pass** `**kw` **on**", "drop-style"]);
  assert.ok(checks.includes("reads-back"));
});

Deno.test("a part is as full after short, capped ones as it would be alone", async () => {
  const rows = `|a|\n|-|\n${"x\n".repeat(300)}`;
  const { parts } = await compose({
    to: "slack-markdown",
    items: [{ content: `${rows}\n${"word ".repeat(4000)}` }],
  });
  assert.deepEqual(parts.map(({ size }) => size > 11_000), [false, false, false, true, false]);
});

Deno.test("on a terminal, short rows under many columns are records", async () => {
  const content = `${"|a".repeat(30)}\n${"|-".repeat(30)}\n|x\n|y`;
  const { parts, repairs } = await compose({ to: "terminal", items: [{ content }] });
  assert.deepEqual([parts[0].text.match(/^a:.*/gm).length, repairs], [31, []]);
});

Deno.test("split warns of what its chat would show raw", () => {
  const codes = (text, to) => split(text, { to }).warnings.map(({ code }) => code);
  assert.deepEqual(codes("| a | b |\n|-|-|\n| 1 | 2 |", "discord"), ["raw-markup"]);
  assert.deepEqual(codes("**a**", "slack"), ["raw-markup"]);
  assert.deepEqual(codes("**a**", "discord"), []);
});

Deno.test("bold that only our rules find is kept across a cut on GitHub", async () => {
  const text = await written(`前**${"word ".repeat(40)}end**後`, "github", {
    limit: 120,
    header: false,
  });
  for (const part of text.split("␞")) assert.match(part, /^前?\*\*[^*]+\*\*後?$/);
});

Deno.test("escapes do not use up Telegram's bytes before its limit is reached", async () => {
  const items = [{ content: "&<".repeat(2_000), language: "text" }];
  const { parts } = await compose({ to: "telegram-html", items });
  assert.deepEqual(parts.map(({ size }) => size), [4_000]);
});
