import assert from "node:assert/strict";
import mermaid from "mermaid";
import { parse } from "../../../functions/mermaid/parser.ts";
import { readSource } from "../../../lib/diagram/source/read_source.ts";
import { diagramOf, graphOf, read, refusalOf } from "./read.ts";

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

Deno.test("a flowchart's graph has its title, direction, shapes, links and subgraphs", async () => {
  const graph = await graphOf(`---
title: Orders
---
flowchart RL
  a[(Store)] named@<-.->|sync| b{{"Hub<br/>#quot;one#quot;"}}
  b ==o g
  b ~~~ c@{ shape: sm-circ }
  subgraph g [Outer]
    direction LR
    subgraph h
      d
    end
  end`);
  const edge = { label: "", tail: "none" };
  assert.deepEqual(graph, {
    title: "Orders",
    direction: "RL",
    nodes: [
      { id: "a", label: "Store", shape: "cylinder" },
      { id: "b", label: 'Hub\n"one"', shape: "hexagon" },
      { id: "c", label: "", shape: "sm-circ" },
      { id: "d", label: "d", shape: "rect" },
    ],
    edges: [
      {
        id: "named",
        from: "a",
        to: "b",
        label: "sync",
        line: "dotted",
        tail: "arrow",
        head: "arrow",
      },
      { ...edge, id: "L_b_g_0", from: "b", to: "g", line: "thick", head: "circle" },
      { ...edge, id: "L_b_c_0", from: "b", to: "c", line: "invisible", head: "none" },
    ],
    groups: [
      { id: "h", label: "h", members: ["d"] },
      { id: "g", label: "Outer", members: ["h"], direction: "LR" },
    ],
  });
});

Deno.test("edges have the ids that Mermaid's SVG gives them", async () => {
  const source = "graph TD\na --> b & c\na --> b\nb e1@--> b";
  const { svg } = await mermaid.render("t", source);
  const drawn = [...svg.matchAll(/<g class="edge[ "][^>]*data-id="([^"]+)"/g)].map(([, id]) => id);
  assert.deepEqual((await graphOf(source)).edges.map(({ id }) => id).sort(), drawn.sort());
});

Deno.test("the direction is free only where none is written", async () => {
  assert.equal((await graphOf("graph TB\na")).direction, "TD");
  assert.equal((await graphOf("flowchart\ndirection LR\na")).direction, "LR");
  assert.equal((await graphOf("flowchart\na")).direction, undefined);
});

Deno.test("a byte order mark, CRLF and indented front matter cost no repair", async () => {
  const { diagram, repairs } = await read(
    "\ufeff\r\n  ---\r\n  title: T\r\n  ---\r\n  graph TD\r\n  a --> b\r\n",
    0,
  );
  assert.equal(diagram?.source, "---\ntitle: T\n---\n  graph TD\n  a --> b\n");
  assert.deepEqual(repairs, []);
});

Deno.test("each kind of mistake is one repair, however many lines have it", async () => {
  const { repairs } = await read("```mermaid\ngraph TD\na[f(x)] --> end\nb[g(y)]\nc[/z]\n```");
  assert.deepEqual(repairs.map(({ action }) => action), [
    "remove-fence",
    "rename-ids",
    "escape-labels",
  ]);
  assert.deepEqual(repairs[2]!.lines, [3, 4, 5]);
});

Deno.test("a spent budget names the place and the budget that would do", async () => {
  const { diagram, repairs, defects } = await read("```\ngraph TD\na --> b[f(x)] -> c\n```", 1);
  assert.equal(diagram, undefined);
  assert.deepEqual(repairs.map(({ action }) => action), ["remove-fence", "correct-syntax"]);
  assert.deepEqual(defects, [{
    code: "repairs-spent",
    message: "This label needs quotes or escapes.",
    line: 3,
    column: 9,
    remedies: [{ option: "maxRepairs", value: 2 }],
    path: "content.source",
  }]);
});

Deno.test("a syntax error is placed in the source as given, whatever was repaired before it", async () => {
  const source = '```mermaid\r\n%%{init: {}}%%\r\ngraph TD\r\nend[🚀 "a"] -> b c\r\n```';
  assert.match(await refusalOf(source), /^source-syntax Line 4, column 17: Expected/);
});

Deno.test("info is refused by name, and prose is never dropped", async () => {
  assert.match(await refusalOf("info"), /^unsupported-diagram .*"info"/);
  assert.match(await refusalOf("a --> b"), /^source-syntax .*Begin with flowchart/);
  assert.match(await refusalOf("See:\n```mermaid\ngraph TD\na\n```"), /Line 2.*compose/);
  assert.match(await refusalOf(" \n"), /There is no diagram/);
  assert.match(await refusalOf("graph TD"), /^empty-diagram/);
});

Deno.test("a flowchart may have 100 nodes and 200 edges, and no more", async () => {
  const chart = (nodes: number, edges: number): string =>
    `graph TD\n${lines(nodes, (n) => `n${n}`)}\n${lines(edges, () => "n0 --> n1")}`;
  await diagramOf(chart(100, 200));
  assert.match(await refusalOf(chart(101, 0)), /^diagram-too-large .*has 101 nodes/);
  assert.match(await refusalOf(chart(2, 201)), /^diagram-too-large .*201 edges/);
  const side = "a & ".repeat(5000) + "a";
  assert.match(await refusalOf(`graph TD\n${side} --> ${side}`), /^diagram-too-large/);
});

Deno.test("a class body full of braces never reaches the parser", async () => {
  const { defects } = await readSource(`classDiagram\nclass A {\n${"a{".repeat(20_000)}`, {
    parse: () => assert.fail("parsed"),
    maxRepairs: 3,
  });
  assert.equal(defects[0]?.code, "diagram-too-large");
});

Deno.test("a word that the parse has lost is a defect", async () => {
  const { defects } = await readSource("graph TD\na[kept] --> b[gone]", {
    parse: (source) => parse(source.replace("gone", "kept")),
    maxRepairs: 3,
  });
  assert.deepEqual([defects[0].line, defects[0].column], [2, 15]);
  assert.match(defects[0]!.message, /^Mermaid would drop "gone"/);
});

Deno.test("a lost word is a defect even if it is a keyword of another type", async () => {
  const lost = {
    "graph TD\na[kept] --> b[note]": "note",
    "sequenceDiagram\na->>b: kept state": "state",
    'pie\n"kept end": 2': "end",
    'pie\n"kept xkept": 2': "xkept",
  };
  for (const [source, word] of Object.entries(lost)) {
    const { defects } = await readSource(source, {
      parse: (source) => parse(source.replace(word, "kept")),
      maxRepairs: 3,
    });
    assert.match(defects[0].message, new RegExp(`^Mermaid would drop "${word}"`));
  }
});

Deno.test("a type's own keywords are not lost words", async () => {
  const sources = [
    "agentflow-beta\nflow f\na --x b\nend",
    "block-beta\nblock:g\na\nend\nb\na --o b",
    'c4-beta context\ntitle T\nperson a "A"\nlegend off',
    'classDiagram\nnamespace N {\nclass A\n}\nA o-- B\nnote for A "n"',
    "classDiagram\nA --> B\nend",
    "erDiagram\nA one or zero optionally to many(0) B : r\nA u--o{ C : r\nA only one to 1+ D : r",
    "eventmodeling\ntf 01 ui A\nnote 01 {\nhi\n}",
    'railroad-abnf-beta\nr = 0*1"a";',
    'usecase-beta\nactor A\nsystemBoundary S\nB("b")\nend\nA --o B\nnote for A "hi"',
    'wardley-beta\ncomponent A [0.5, 0.5]\nnote "n" [0.2, 0.2]',
    "zenuml\nA as Al\nA->B.m() {\nif(a) { B.c() } else { B.d() }\nfor(i) { B.e() }\n}",
  ];
  for (const source of sources) await diagramOf(source);
});
