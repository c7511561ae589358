import assert from "node:assert/strict";
import * as fc from "fast-check";
import { compose, type ComposeRequest } from "../../lib/compose/compose.ts";
import { cellText } from "../../lib/compose/table/cell_text.ts";
import { seeded } from "../seeded.ts";

async function redrawn(lines: string[], options: Partial<ComposeRequest> = {}): Promise<string[]> {
  const result = await compose({
    to: "discord",
    items: [{ content: lines.join("\n") }],
    ...options,
  });
  assert.deepEqual(result.defects, []);
  return result.parts.flatMap(({ text }) => text.trimEnd().split("\n"));
}

const TABLE = [
  "| Name | Size | OK |",
  "| --- | ---: | :-: |",
  "| 東京 | 3 | ✅ |",
  "| a\\|b | 1200 | fine |",
];

Deno.test("a table becomes text that is aligned by display width", async () => {
  assert.deepEqual(await redrawn(TABLE), [
    "```",
    "Name  Size   OK",
    "----  ----  ----",
    "東京     3   ✅",
    "a|b   1200  fine",
    "```",
  ]);
});

Deno.test("a table stays a table where tables are drawn", async () => {
  for (const to of ["github", "mattermost", "composer"] as const) {
    assert.deepEqual(await redrawn(TABLE, { to }), TABLE);
  }
});

Deno.test("a table that is too wide becomes a labelled list for each row", async () => {
  const table = [
    "| | **# of runs** | Notes |",
    "|-|-|-|",
    "| fast | 3 | `a` is **long** enough |",
    "| slow | | | extra |",
  ];
  assert.deepEqual(await redrawn([...table, "# Next"], { terminalColumns: 24 }), [
    "**fast**",
    "- **# of runs:** 3",
    "- **Notes:** `a` is **long** enough",
    "",
    "**slow**",
    "- **# of runs:**",
    "- **Notes:**",
    "- **Column 4:** extra",
    "",
    "# Next",
  ]);
});

Deno.test("a table in a list is redrawn there, and one in a fence is left alone", async () => {
  const nested = await redrawn(["- Sizes:", "", "  | a |", "  | - |", "  | 1 |"]);
  assert.deepEqual(nested.map((line) => line.trim()), [
    "- Sizes:",
    "",
    "```",
    "a",
    "-",
    "1",
    "```",
  ]);
  assert.deepEqual(await redrawn(["```", ...TABLE, "```"]), ["```", ...TABLE, "```"]);
});

Deno.test("a cut table repeats its header", async () => {
  const lines = await redrawn(["| Name | Size |", "|-|-|", ...Array(600).fill("| row | 1 |")]);
  const count = (start: string) => lines.filter((line) => line.startsWith(start)).length;
  assert.ok(count("### Part") > 1 && count("Name  Size") === count("### Part"));
  assert.equal(count("row"), 600);
});

Deno.test("no cell is lost, whatever the table's shape and width", async () => {
  const anyCell = fc.constantFrom("", "", "語", "```", "# ", "**", "<b>", "wide ".repeat(5));
  const anyRow = fc.array(anyCell, { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(fc.array(anyRow, { minLength: 1 }), async (shape) => {
    let count = 0;
    const lines = shape.map((row) => `| ${row.map((cell) => `${cell}c${count++}.`).join(" | ")} |`);
    lines.splice(1, 0, "|-".repeat(shape[0]!.length));
    const text = (await redrawn(lines, { to: "slack" })).join("\n");
    assert.ok(!text.includes("|"));
    for (let cell = 0; cell < count; cell++) assert.ok(text.includes(`c${cell}.`));
  });
  await fc.assert(property, seeded());
});

Deno.test("a table whose labels would be repeated into millions is left as it is", async () => {
  const content = `| ${"long ".repeat(100)} |\n|-|\n${"cell\n".repeat(5000)}`;
  const { parts, warnings } = await compose({ to: "discord", items: [{ content }] });
  assert.equal(warnings[0]!.code, "tables-too-large");
  assert.equal(parts.map(({ text }) => text).join("").split("cell").length - 1, 5000);
});

Deno.test("in a fence, a cell loses its marks and nothing else", () => {
  const cases = {
    "**`ls -l`** [manual](https://a.example)": "ls -l manual (https://a.example)",
    "`**kwargs` and `` a`b ``": "**kwargs and a`b",
    "2**8 and 2**16, ~~old~~ snake_case_name *": "2**8 and 2**16, ~~old~~ snake_case_name *",
    "a<br>b &lt;T&gt; \\* C:\\new": "a; b <T> * C:\\new",
  };
  for (const [cell, text] of Object.entries(cases)) assert.equal(cellText(cell), text);
});

Deno.test("past 100,000 lines tables stay as they are, with a warning", async () => {
  const table = TABLE.join("\n");
  const content = `${table}${"\n".repeat(99_995)}${table}`;
  const { parts, warnings } = await compose({ to: "slack", items: [{ content }, { content }] });
  assert.deepEqual(warnings.map(({ code }) => code), ["too-long-to-adapt"]);
  assert.match(parts[0]!.text, /```\nName {2}Size/);
  assert.equal(parts.map(({ text }) => text).join("").split(table).length - 1, 3);
});

Deno.test("a labelled list shows no <br>, unless it is code", async () => {
  const table = ["| Pros |", "|-|", "| **fast**<br>cheap<br/>reads `<br>` well |"];
  assert.deepEqual(await redrawn(table, { terminalColumns: 24 }), [
    "**Pros:** **fast**; cheap; reads `<br>` well",
  ]);
});
