import assert from "node:assert/strict";
import { labelsOf } from "../../lib/diagram/source/diagram.ts";
import { MODEL_WRITTEN } from "../diagram/model_written.ts";
import { diagramOf } from "../diagram/source/read.ts";
import { drawInMermaid11 } from "./mermaid_11.ts";
import { parse } from "../../functions/mermaid/parser.ts";
import { findFault, readPortableSource } from "../../lib/diagram/source/portable_source.ts";
import { DIAGRAM_TYPES, typeWithHeader } from "../../lib/diagram/types/types.ts";
import { EXAMPLES } from "../diagram/types/examples.ts";

// Each source is drawn wrongly, or not at all, by Mermaid 11 or by 13. Then, what both must show.
const REPAIRED: [source: string, ...shown: string[]][] = [
  [
    "classDiagram\nclass A {\n+Promise<Item> load()\n+__init__(a)\n}",
    "+Promise<Item> load()",
    "+__init__(a)",
  ],
  ["classDiagram\nA : __len__()\nA : Map<K, List<V>> all", "__len__()", "Map<K, List<V>> all"],
  ["classDiagram\nconstructor <|-- B", "constructor"],
  ["flowchart TD\nA[cost $$5 or $$6] -->|$$ or $$$| B", "cost $$5 or $$6", "$$ or $$$"],
  [
    "flowchart TD\nconstructor --> toString[Print]\nstyle constructor fill:#eee",
    "constructor",
    "Print",
  ],
  ["flowchart TD\na[one<hr>two] --> b[<ul><li>x</li></ul>]", "one\ntwo", "• x"],
  ['flowchart TD\na@{ shape: rect, label: "**bold** {y}" }', "bold {y}"],
  ['flowchart TD\na@{\n  label: "*one*\\n**two**"\n  shape: rect\n}', "one\ntwo"],
  ['flowchart TD\na@{ label: "__init__" }', "__init__"],
  ["stateDiagram-v2\nstate S { }\na --> S: $$5 or $$6", "S", "$$5 or $$6"],
  ['stateDiagram-v2\nstate "Big one" as S {\n%% later\n}\nvalueOf --> S', "Big one", "valueOf"],
  [
    "sequenceDiagram\na->>+lab: go\nlab->>-xray: result\na->>+lab: $$5 or $$6\nlab-->>-X: y",
    "xray",
    "X",
  ],
  ["gantt\nPhase 1: plan :a, 2024-01-01, 3d\nBuild :after a, 2d", "Phase 1: plan"],
  ["journey\nsection Day 1: go\nStep 1: clone: 3: Me", "Day 1: go", "Step 1: clone"],
  ["timeline\nsection Day 1: go\n09:00 : meet", "Day 1: go", "09:00"],
  ["quadrantChart\nquadrant-1 Do: now\nAPI (v2): [1.0, 0.5]", "Do: now", "API (v2)"],
  ["xychart-beta\ntitle Sales (2024)\ny-axis Cost ($) 0 --> 9\nbar [1, 2]", "Cost ($)"],
  ["requirementDiagram\nrequirement r {\nid: R-1\ntext: a, b\n}", "R-1", "a, b"],
  ["flowchart TD\na[me@x.org] -->|@b| c", "me@x.org", "@b"],
  ["sequenceDiagram\nopt a\nA->>B: x\nelse b\nB->>A: y\nend", "a", "b"],
  ["erDiagram\nA {\ntimestamp with time zone at\nMap<K, V> m\n}", "timestamp_with_time_zone"],
  ["block-beta\na[Run f(x)] b", "Run f(x)"],
  ["kanban\n  Todo\n    [Docs (v2)]", "Docs (v2)"],
  ["pie\nBig dogs: 70%\nCats: 30%", "Big dogs"],
  [
    "mindmap\nroot((R))\n  Call f(x) now\n  a[b (c)]\n  Members (720)\n  f(a) or g(b)",
    "Call f(x) now",
    "b (c)",
    "Members (720)",
    "f(a) or g(b)",
  ],
];

Deno.test("repaired source shows the same texts in Mermaid 11", async () => {
  const written = MODEL_WRITTEN.filter(({ refused }) => !refused).map(({ source }) => [source]);
  const ink = (text: string): string => text.replace(/\s/g, "");
  for (const [source, ...shown] of [...REPAIRED, ...written]) {
    const diagram = await diagramOf(source);
    const labels = labelsOf(diagram);
    const { text, error } = await drawInMermaid11(diagram.source);
    assert.equal(error, undefined, diagram.source);
    for (const label of shown) assert(labels.includes(label), `${label} in ${labels}`);
    for (const label of labels) assert(ink(text).includes(ink(label)), `${label} in ${text}`);
    if (shown.length > 0) assert.doesNotMatch(text, /[*`#]/);
  }
});

const GRAMMARS = { "": 'terminal("a")', "-ebnf": '"a"', "-abnf": '"a"', "-peg": '"a"' };

/** Each example under each name of its type, and sources on both sides of each limit. */
function borderCases(): string[] {
  const renamed = Object.values(EXAMPLES).flatMap((source) => {
    const [own] = /^\S+/.exec(source);
    const family = (header) => /^(railroad|yaml)/.exec(header)?.[0];
    return DIAGRAM_TYPES[typeWithHeader(own)].headers
      .filter((header) => family(header) === family(own) && family(own) !== "railroad")
      .map((header) => source.replace(own, header));
  });
  const grammars = Object.entries(GRAMMARS).flatMap(([notation, term]) =>
    ["", "-beta"].map((beta) =>
      `railroad${notation}${beta}\nr ${notation === "-peg" ? "<-" : "="} ${term};`
    )
  );
  const edges = (count, width) =>
    `graph TD\n${
      Array.from({ length: count }, (_, n) => `a${n % width} --> b${Math.floor(n / width)}`)
        .join("\n")
    }`;
  // The last has more nodes than our parser takes.
  const large = [edges(500, 20), edges(501, 20), edges(2001, 1)];
  const padded = (line) => `pie\n"a": 1\n${line}${"x".repeat(50_000)}`;
  return [...renamed, ...grammars, ...large, padded("%% "), padded("title ")];
}

Deno.test("a source has a fault just when Mermaid 11 cannot draw it, and is mended or refused", async () => {
  const draws = async (source) => {
    const { text, error } = await drawInMermaid11(source);
    return error === undefined && !text.includes("Maximum text size");
  };
  const refused = {};
  for (const source of borderCases()) {
    const [header] = /^\S+/.exec(source);
    const fault = await findFault(source, parse);
    assert.equal(fault === undefined, await draws(source), header);
    if (!fault) continue;
    const portable = await readPortableSource(source, { parse, maxRepairs: 0 });
    if (fault.repaired) {
      assert(await draws(fault.repaired), header);
      assert.deepEqual([portable.defects, portable.source], [[], fault.repaired]);
    } else {
      (refused[portable.defects[0].code] ??= new Set()).add(header.replace("-beta", ""));
    }
  }
  const expected = ["agentflow", "c4", "graph", "json", "pie", "usecase", "yaml", "zenuml"];
  assert.deepEqual(refused, {
    "not-portable": new Set(expected),
    "source-syntax": new Set(["requirement"]),
  });
});
