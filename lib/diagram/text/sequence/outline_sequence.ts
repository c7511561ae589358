import type { OutlineEntry } from "../../types/diagram_type.ts";
import type { Sequence } from "./read_sequence.ts";

/** Lists the participants, and then the messages and notes in order, indented under their blocks. */
export function outlineSequence({ participants, groups, steps }: Sequence): OutlineEntry[] {
  const names = participants.map((name) => name.replaceAll("\n", " "));
  const run = (first: number, last: number): string => names.slice(first, last + 1).join(", ");
  let depth = 0;
  return [
    { depth, text: names.join(", ") },
    ...groups.map(({ label, first, last }) => ({ depth, text: `${label}: ${run(first, last)}` })),
    ...steps.flatMap((step): OutlineEntry[] => {
      if (step.kind === "message") {
        const { from, to, label, dotted, tail, head } = step;
        const arrow = (tail === "none" ? "" : "◄") + (dotted ? "┄" : "─") +
          (head === "cross" ? "✕" : "►");
        const text = `${names[from]} ${arrow} ${names[to]}${label && `: ${label}`}`;
        return [{ depth, mark: "•", text }];
      }
      if (step.kind === "note") {
        return [{ depth, mark: "•", text: `Note on ${run(step.first, step.last)}: ${step.label}` }];
      }
      if (!("label" in step)) return [];
      depth += Number(step.kind === "open") - Number(step.kind === "close");
      return step.label ? [{ depth: depth - 1, mark: "▾", text: step.label }] : [];
    }),
  ];
}
