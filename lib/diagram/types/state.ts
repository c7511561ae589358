import type plugin from "@mermaid-js/diagram-state";
import type { Graph } from "../source/graph.ts";
import { emphasisedText, labelText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { graphSettings, joined, plainGraph, type PlainNode } from "./graphs.ts";
import { stateLabels, stateRepairs } from "./repairs/state.ts";

type StateModel = ModelOf<typeof plugin>;

/** State diagrams: states and the transitions between them. */
export const state: DiagramType<StateModel> = {
  headers: ["stateDiagram-v2", "stateDiagram"],
  contents: ({ states, transitions, notes }) => ({
    nodes: states.length + notes.length,
    edges: transitions.length,
    texts: [
      ...states.filter(({ kind }) => kind === "plain" || kind === "composite").flatMap((state) =>
        state.descriptions.length === 0
          ? [state.id]
          : state.descriptions.map((text, index) =>
            labelText(text, state.markdown?.includes(index) ? "markdown" : "emphasis")
          )
      ),
      ...transitions.map(({ label }) => emphasisedText(label)),
      ...notes.map(({ text }) => emphasisedText(text)),
    ],
  }),
  keywords: "state as note left right of end fork join choice",
  markdownLabels: true,
  repairs: stateRepairs,
  settings: graphSettings,
  text: { labels: stateLabels, turns: true, graph: stateGraph, settings: (lengths) => lengths },
};

/** The states of a state diagram, each with its notes, and its transitions. */
function stateGraph({ states, transitions, notes }: StateModel): Graph {
  const boxes = (composite: boolean): PlainNode[] =>
    states.filter(({ kind }) => (kind === "composite") === composite).map((state) => {
      const { id, kind, descriptions, parent } = state;
      const name = kind === "start" || kind === "end" ? `(${kind})` : id;
      const own = notes.filter(({ target }) => target === id).map(({ text }) =>
        emphasisedText(text)
      );
      return {
        id,
        parent,
        label: joined([joined(descriptions.map(emphasisedText)) || name, ...own]),
      };
    });
  return plainGraph({
    nodes: boxes(false),
    edges: transitions.map(({ from, to, label }) => ({ from, to, label: emphasisedText(label) })),
    groups: boxes(true),
  });
}
