import { listBlocks } from "../../markdown/blocks.ts";
import { isSingleFence } from "../../markdown/fence.ts";
import type { Form } from "../form.ts";
import { askHost } from "../mermaid/ask_host.ts";
import { diagramDisplay } from "../mermaid/display.ts";
import { SOURCE_LIMITS } from "../limits.ts";
import { type SourceContent, sourceSchema } from "../mermaid/schema.ts";

/** Mermaid source as people and models write it, repaired and drawn. */
const mermaidSourceForm: Form<SourceContent> = {
  summary: "Mermaid source of any type of diagram, repaired, drawn and checked.",
  limits: () => SOURCE_LIMITS,
  schema: () => sourceSchema,
  examples: [
    {
      source: `flowchart LR
  client([Client]) --> gateway[Gateway (edge)]
  subgraph backend [Backend]
    api[API] --> db[(Orders)]
  end
  gateway -->|HTTPS| api
`,
    },
    {
      source: `sequenceDiagram
  Browser->>API: POST /login
  API->>Store: look up the user
  Store-->>API: password hash
  API-->>Browser: 200 and a cookie
`,
    },
  ],
  display: diagramDisplay(({ source }) => withoutFence(source)),
  render: (content, context) => askHost({ form: "mermaid-source", content }, context),
};
export default mermaidSourceForm;

function withoutFence(source: string): string {
  const [block] = isSingleFence(source) ? listBlocks(source.trim()) : [];
  return block?.kind === "fence" ? block.content : source;
}
