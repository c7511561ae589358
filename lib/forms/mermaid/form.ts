import type { Form } from "../form.ts";
import { askHost } from "./ask_host.ts";
import { diagramDisplay } from "./display.ts";
import { FLOWCHART_LIMITS } from "../limits.ts";
import { type FlowchartContent, flowchartSchema } from "./schema.ts";
import { writeSource } from "./write_source.ts";

/** Nodes and edges, as a checked picture. */
const mermaidForm: Form<FlowchartContent> = {
  summary: "A flowchart from nodes and edges, as a measured SVG, a PNG or text.",
  limits: () => FLOWCHART_LIMITS,
  schema: () => flowchartSchema,
  examples: [{
    title: "Release",
    nodes: [
      { id: "build", label: "Build" },
      { id: "cache", label: "Dependency cache" },
      { id: "tests", label: "Tests pass?", shape: "decision" },
      { id: "deploy", label: "Deploy 🚀" },
      { id: "notes", label: "リリースノート" },
    ],
    edges: [
      { from: "build", to: "tests" },
      { from: "build", to: "cache", kind: "dependency" },
      { from: "tests", to: "deploy", label: "yes" },
      { from: "tests", to: "build", label: "no", kind: "feedback" },
      { from: "deploy", to: "notes", kind: "association" },
    ],
  }],
  display: diagramDisplay((content) => writeSource(content).source),
  render: (content, context) => askHost({ form: "mermaid", content }, context),
};
export default mermaidForm;
