import * as z from "zod";
import { rule } from "../../input/parse_input.ts";
import { printableLine, printableLines } from "../../input/printable.ts";
import { quote } from "../../text/wording.ts";
import { FLOWCHART_LIMITS, SOURCE_LIMITS } from "../limits.ts";

const id = printableLine(FLOWCHART_LIMITS.idLength).min(1);
const label = printableLine(FLOWCHART_LIMITS.labelLength);

const node = z.strictObject({
  id: id.describe("Any text, used once. It is not shown."),
  label: label.min(1).describe("Shown as typed."),
  shape: z.enum(["box", "decision"]).default("box"),
});

const edge = z.strictObject({
  from: id,
  to: id,
  label: label.optional(),
  kind: z.enum(["flow", "dependency", "association", "feedback"]).default("flow")
    .describe("An arrow, a dotted arrow, a plain line, or a thick arrow marked [feedback]."),
});

/** The content of the `mermaid` form. */
export const flowchartSchema = z.strictObject({
  title: label.optional(),
  direction: z.enum(["TD", "LR", "BT", "RL"]).optional()
    .describe("Kept if given. Left out, it is TD unless LR draws better."),
  nodes: z.array(node).min(1).max(FLOWCHART_LIMITS.nodes),
  edges: z.array(edge).max(FLOWCHART_LIMITS.edges).default([]),
}, {
  error: (issue) =>
    issue.code === "unrecognized_keys" && issue.keys.includes("source")
      ? 'For Mermaid source, set form to "mermaid-source".'
      : undefined,
}).check(rule((value, report) => {
  const ids = new Set<string>();
  value.nodes.forEach(({ id }, index) => {
    if (ids.has(id)) report(["nodes", index, "id"], `${quote(id)} is taken. Give another id.`);
    ids.add(id);
  });
  value.edges.forEach((edge, index) => {
    for (const end of ["from", "to"] as const) {
      if (ids.has(edge[end])) continue;
      report(["edges", index, end], `No node has the id ${quote(edge[end])}. Add it to nodes.`);
    }
  });
}));

/** A valid flowchart, with its defaults filled in. */
export type FlowchartContent = z.output<typeof flowchartSchema>;

/** The content of the `mermaid-source` form. */
export const sourceSchema = z.strictObject({
  source: printableLines(SOURCE_LIMITS.sourceLength).min(1)
    .describe("A diagram of any type, in Mermaid's syntax."),
});

/** Mermaid source, not yet read. */
export type SourceContent = z.output<typeof sourceSchema>;
