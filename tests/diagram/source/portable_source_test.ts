import assert from "node:assert/strict";
import { parse } from "../../../functions/mermaid/parser.ts";
import { findFault, readPortableSource } from "../../../lib/diagram/source/portable_source.ts";

const read = (source: string) => readPortableSource(source, { parse, maxRepairs: 3 });

const DRESSED = `---
config:
  look: handDrawn
---
%%{
  init: { "theme": "forest" }
}%%
flowchart LR
  a["<a href='https://example.com'>Docs</a><hr><span style='color:red'>new</span>"] --> b[fa:fa-user Me]
  c@{ icon: "fa:bell", label: "Alerts" }
  d@{ img: "https://example.com/logo.png", label: "Logo" }
  click b "https://example.com/me" "Open" _blank
  click c call show()
  style a opacity:0.5
`;

// Mermaid draws each of these. Our own pictures would change or refuse it.
const WORKING = [
  DRESSED,
  'sequenceDiagram\nparticipant A\nlink A: Logs @ https://example.com/logs\nlinks A: {"Wiki": "https://example.com"}\n',
  'classDiagram\nclass A\nlink A "https://example.com"\nclick A href "https://example.com"\n',
  "mindmap\n  root\n    Books\n    ::icon(fa fa-book)\n",
  `graph TD\n${Array.from({ length: 300 }, (_, n) => `n${n} --> n${n + 1}`).join("\n")}`,
  "info",
];

Deno.test("source that works keeps its links, icons, settings and HTML, and has no fault", async () => {
  for (const source of WORKING) {
    const { source: kept, repairs, warnings, defects } = await read(source);
    assert.deepEqual([kept, ...repairs, ...warnings, ...defects], [source]);
  }
  for (const source of WORKING) {
    assert.equal(await findFault(source, parse), undefined, source);
  }
});

Deno.test("a repair leaves the rest of such source as it is", async () => {
  const [written, repaired] = [`${DRESSED}  b -> e[f(x)]\n`, `${DRESSED}  b --> e["f(x)"]\n`];
  assert.equal((await read(written)).source, repaired);
  assert.equal((await findFault(written, parse)).repaired, repaired);
});

Deno.test("an @ is a fault only where Mermaid 11 takes it for an edge's id", async () => {
  const { repaired } = await findFault("graph TD\na[me@x.org] -->|@b| c", parse);
  assert.equal(repaired, 'graph TD\na["me@x.org"] -->|"@b"| c');
  assert.equal(await findFault("graph TD\na[to me@x.org] e@--> b", parse), undefined);
});

Deno.test("what Mermaid draws but misreads is a warning, and is never the result of a fix", async () => {
  const source = "graph TD\na[one]\na[two]";
  const { defects, warnings } = await read(source);
  assert.deepEqual([defects, warnings.map(({ code }) => code)], [[], ["diagram-not-ready"]]);
  assert.equal(await findFault(source, parse), undefined);
  const { line, repaired } = await findFault(`${source} -> b`, parse);
  assert.deepEqual([line, repaired], [3, undefined]);
});

Deno.test("source that parses only without a link or a style loses it, with a warning", async () => {
  for (
    const [last, code] of [["linkStyle 3 stroke:red", "style-removed"], [
      "style a fill:url(#x)",
      "style-removed",
    ]]
  ) {
    const { source, warnings } = await read(`graph TD\na --> b\n${last}`);
    assert.deepEqual([source.trim(), warnings[0].code], ["graph TD\na --> b", code]);
  }
  assert.equal((await read("graph TD\na[open")).defects[0].code, "source-syntax");
});

Deno.test("a stray linkStyle does not hide that there are more edges than Mermaid 11 draws", async () => {
  const edges = Array.from({ length: 501 }, (_, n) => `a${n} --> b${n}`).join("\n");
  const source = `graph TD\n${edges}\nlinkStyle 999 stroke:red`;
  assert.deepEqual((await read(source)).defects.map(({ code }) => code), ["not-portable"]);
});
