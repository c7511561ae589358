// Markdown that CommonMark would read as something that its writer did not mean.
import assert from "node:assert/strict";
import { written } from "./written.ts";

const F = "```";
const Z = "\u200b";
const pre = (code) => `<pre>${code.replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</pre>`;

/** What is typed, what Telegram is sent, and what GitHub is sent. */
const MENDED = {
  "spaces inside bold": [
    "* **Top drawer: ** shirts\n* ** Shelf:** shoes",
    "• <b>Top drawer:</b> shirts\n• <b>Shelf:</b> shoes",
    "* **Top drawer:** shirts\n* **Shelf:** shoes",
  ],
  "citations side by side": [
    "It rose[1][2].\n\n[1]: https://a.example\n[2]: https://b.example",
    'It rose<a href="https://a.example">[1]</a><a href="https://b.example">[2]</a>.',
    "It rose[\\[1\\]][1][\\[2\\]][2].\n\n[1]: https://a.example\n[2]: https://b.example",
  ],
  "a countdown": ["3. c\n2. b\n1. a", "3. c\n2. b\n1. a", "3. c\n2) b\n1. a"],
  "a list that is indented too far": [
    "- Fruit\n\n      - Apples",
    "• Fruit\n\n    ◦ Apples",
    "- Fruit\n\n  - Apples",
  ],
  "a list that is indented under a line": [
    "Plan\n    * Start here",
    "Plan\n• Start here",
    "Plan\n* Start here",
  ],
  "a file's name on a fence": [
    `${F}ts:src/a.ts\nlet a;\n${F}`,
    '<code>src/a.ts</code>\n<pre><code class="language-ts">let a;</code></pre>',
    `\`src/a.ts\`\n${F}ts\nlet a;\n${F}`,
  ],
  "attributes on a fence": [
    `${F}bash filename=run.sh\nls\n${F}`,
    '<code>run.sh</code>\n<pre><code class="language-bash">ls</code></pre>',
    `\`run.sh\`\n${F}bash\nls\n${F}`,
  ],
  "a path": [
    "In C:\\dev\\.config\\_old now",
    "In C:\\dev\\.config\\_old now",
    "In C:\\\\dev\\\\.config\\\\\\_old now",
  ],
  "a regular expression": ["Try \\d+\\.\\d+", "Try \\d+\\.\\d+", "Try \\\\d+\\\\.\\\\d+"],
  "a line right under a table": [
    "| a | b |\n|---|---|\n| 1 | 2 |\nDone",
    `${pre("a  b\n-  -\n1  2")}\nDone`,
    "| a | b |\n|---|---|\n| 1 | 2 |\n\nDone",
  ],
  "a short rule row": [
    "| a | b | c |\n|---|---|\n| 1 | 2 | 3 |",
    pre("a  b  c\n-  -  -\n1  2  3"),
    "| a | b | c |\n|---|---|---|\n| 1 | 2 | 3 |",
  ],
  "a rule row of one dash": [
    "| a | b |\n|-|\n| 1 | 2 |",
    pre("a  b\n-  -\n1  2"),
    "| a | b |\n|-|---|\n| 1 | 2 |",
  ],
  "a heading with no space": [
    "Hi\n##Overview\nText",
    "Hi\n\n<b>Overview</b>\nText",
    "Hi\n## Overview\nText",
  ],
  "a fence that opens after text": [
    `Run \`a\`: ${F}sh\nls *a*\n${F}\nDone`,
    'Run <code>a</code>:\n<pre><code class="language-sh">ls *a*</code></pre>\nDone',
    `Run \`a\`:\n\n${F}sh\nls *a*\n${F}\nDone`,
  ],
  "an outline with other bullets": [
    "• Rooms\n  – Hall\n• Doors",
    "• Rooms\n\u00a0\u00a0– Hall\n• Doors",
    "• Rooms\n  \u00a0\u00a0– Hall\n• Doors",
  ],
  "Slack's own link": [
    "<https://a.example/x|the runbook>",
    '<a href="https://a.example/x">the runbook</a>',
    "[the runbook](<https://a.example/x>)",
  ],
};

for (const [name, [typed, telegram, github]] of Object.entries(MENDED)) {
  Deno.test(`${name} is read as it was meant, and the repair is recorded`, async () => {
    for (const [to, expected] of Object.entries({ telegram, github })) {
      const { text, actions } = await written(typed, to);
      assert.equal(text, expected);
      assert(actions.includes("mend-markdown"), to);
    }
  });
}

Deno.test("signs that are text stay text", async () => {
  for (const text of [">50 kg: 1 g", ">= 18: adult", "Liebe Kolleg*innen und Leser*innen"]) {
    assert.equal((await written(text, "telegram")).text, text.replace(">", "&gt;"));
    const { text: github, actions } = await written(text, "github");
    assert.equal(github, text.replace(/[>*]/g, "\\$&"));
    assert.deepEqual(actions, ["escape-text"]);
  }
});

Deno.test("bold takes effect between Chinese punctuation and a letter", async () => {
  assert.equal((await written("读**「安装」**一节", "telegram")).text, "读<b>「安装」</b>一节");
  assert.equal((await written("读**「安装」**一节", "github")).text, `读**${Z}「安装」${Z}**一节`);
});

Deno.test("bold ends between any closing sign and a letter", async () => {
  assert.equal(
    (await written('**"On"**is **100%**of', "telegram")).text,
    '<b>"On"</b>is <b>100%</b>of',
  );
});

Deno.test("an indent of wide spaces is kept", async () => {
  for (const to of ["telegram", "slack", "discord", "whatsapp", "terminal"]) {
    assert.equal((await written("• a\n\u2003\u2003– b", to)).text, "• a\n\u2003\u2003– b", to);
  }
});

Deno.test("an empty cell leaves no bare label in a record", async () => {
  const long = "word ".repeat(12).trim();
  const { text } = await written(
    `| Day | Morning | Cost |\n|-|-|-|\n| 1 | ${long} | 60 |\n| Total | | 60 |`,
    "whatsapp",
  );
  assert.equal(text.match(/Morning/g).length, 1);
  assert.match(text, /Total.*\n.*Cost.*60$/);
});

const UNFENCED = {
  Python: "def main():\n    # add up\n    for n in rows:\n        total += n\n\n    print(total)",
  JavaScript: "const a = [1, 2];\nfor (const n of a) {\n  console.log(n * 2 * a[0]);\n}",
  C: "#include <stdio.h>\n\nint main(void)\n{\n    return 0;\n}",
  SQL: "SELECT a, count(*)\nFROM t\nGROUP BY a;",
  shell: 'if [ -f "$F" ]; then\n  rm "$F"\nfi',
  HTML: "<!DOCTYPE html>\n<html>\n  <body></body>\n</html>",
  YAML: "name: app\nservices:\n  web:\n    ports:\n      - 80",
  JSON: '{\n  "name": "a",\n  "tags": [1, 2]\n}',
  "a tree": "app/\n├── src/\n│   └── a.ts\n└── b.ts",
  "a box": "+------+\n|  on  |\n+------+",
  columns: "Name    Age\nBob     3\nAlice   44",
};

for (const [name, code] of Object.entries(UNFENCED)) {
  Deno.test(`${name} with no fence keeps every line and space, as code`, async () => {
    const typed = `Here it is:\n\n${code}\n\nThat is all you need to do here.`;
    const telegram = await written(typed, "telegram");
    assert.equal(telegram.text, typed.replace(code, () => pre(code)));
    assert.deepEqual(telegram.actions, ["fence-code"]);
    const github = await written(typed, "github");
    assert.equal(github.text, typed.replace(code, () => `${F}\n${code}\n${F}`));
  });
}

Deno.test("code between two rules is code, and prose between them is not", async () => {
  const ruled = (text) => `${"─".repeat(20)}\n${text}\n${"─".repeat(20)}`;
  assert.equal((await written(ruled("x = f(1)\ny = 2"), "telegram")).text, pre("x = f(1)\ny = 2"));
  const prose = ruled("Step one\nMix the flour with the water, and let it rest for an hour.");
  assert.equal((await written(prose, "telegram")).text, prose);
});

Deno.test("well-formed Markdown, and prose that looks like code, are left as they are", async () => {
  for (
    const text of [
      "Put q = 350 into the function:\n  P(q) = 70q - 200",
      "with the following mappings:\n  a is plus",
      "where:\n  n is the count",
      "Use **kwargs or **opts.",
      "Steps:\n  • one\n  • two",
      "#Launch and ##AI## are tags.",
      `Open it with ${F}js\n\n${F}\nx\n${F}`,
      "> 50 people came.",
      "1. a\n1. b\n1. c",
      "Call `f(x);` first;\nthen wait;\nthen go;",
      "| a  | b  |\n|----|----|\n| 1  | 2  |\n| 3  | 4  |",
      "[//]: # (a note)\n\nText",
      `${F}js\nlet a;\n${F}`,
      "A <kbd>key</kbd> and <img src='a.png'>",
    ]
  ) {
    const { text: sent, repairs } = await written(text, "github");
    assert.deepEqual([sent, repairs], [text, []]);
  }
});

Deno.test("a file's name is not left to be linked as a web site", async () => {
  const { text } = await written("See README.md, [it](setup.py) and example.com.", "telegram");
  assert.equal(text, "See <code>README.md</code>, it (<code>setup.py</code>) and example.com.");
});

Deno.test("an address ends where its reader would end it", async () => {
  const sent = async (text, to) => (await written(text, to)).text;
  assert.equal(await sent("Pay: **https://a.example/1**", "whatsapp"), "Pay: https://a.example/1");
  assert.equal(await sent("(https://a.example/b_(c)).", "slack"), "(<https://a.example/b_(c)>).");
  assert.equal(await sent("见https://a.example/b，然后", "slack"), "见<https://a.example/b>，然后");
  for (
    const text of [
      "[[PDF] A_b](https://a.example)",
      "<https://a.example/1> [b](<https://b.example>)",
    ]
  ) {
    assert.equal(await sent(text, "discord"), text);
  }
  assert.equal(await sent("[notes](file:///a/b.txt)", "discord"), "notes (file:///a/b.txt)");
});

Deno.test("a definition that nothing uses is shown, unless its own address makes it a comment", async () => {
  const unused = '[a]: https://x.org "see [b]: # there"';
  const { text } = await written(`Hi\n\n${unused}\n\n[//]: # (a note)\n\n[c]: <> (d)`, "discord");
  assert.equal(text, `Hi\n\n${unused}`);
});
