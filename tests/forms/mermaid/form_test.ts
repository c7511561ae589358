import assert from "node:assert/strict";
import { render } from "../../../lib/forms/render.ts";
import { chain, codesOf, requestFor } from "../../mermaid/drawing.ts";
import { assertRefused } from "../../refusal.ts";

const { nodes, edges } = chain("a", "b");
const many = (count) => Array.from({ length: count }, (_, id) => ({ id: `${id}`, label: "x" }));

const REFUSED = [
  ["a duplicate id", { nodes: [...nodes, nodes[0]] }, "content.nodes[2].id", /"n0" is taken/],
  ["an unknown node", { nodes, edges: [{ from: "n0", to: "z" }] }, "content.edges[0].to", /"z"/],
  ["raw source", { nodes, source: "graph TD" }, "content.source", /Unknown key/],
  ["coordinates", { nodes: [{ ...nodes[0], x: 1 }] }, "content.nodes[0].x", /Unknown key/],
  ["31 nodes", { nodes: many(31) }, "content.nodes", /at most 30/],
  ["61 edges", { nodes, edges: Array(61).fill(edges[0]) }, "content.edges", /at most 60/],
  ["a long label", chain("x".repeat(501)), "content.nodes[0].label", /at most 500/],
  ["a line break", chain("a\nb"), "content.nodes[0].label", /one line/],
  ["long source", "x".repeat(50_001), "content.source", /at most 50,000/],
];

for (const [name, content, path, message] of REFUSED) {
  Deno.test(`a diagram with ${name} is refused, whatever the limit scale`, () =>
    assertRefused(() => render(requestFor(content), { limitScale: 10 }), { path, message }));
}

Deno.test("with nothing to draw it, a diagram is an environment defect that says what to do", async () => {
  const result = await render(requestFor({ nodes }));
  assert.deepEqual(codesOf(result), ["environment"]);
  assert.match(result.defects[0].message, /SHOW_ME_MERMAID_URL.*chromiumMermaid/);
});
