// Type-checked by types_test.ts, and never run.
import { compose, type FormContent, render, type TypedRenderRequest } from "../../lib/mod.ts";

await render<"tree">({ form: "tree", content: { paths: ["a"] }, terminalColumns: 40 });
await render<"mermaid">({ form: "mermaid", content: { nodes: [{ id: "a", label: "A" }] } });
// @ts-expect-error: a misspelt key
await render<"tree">({ form: "tree", content: { pths: [] } });
// @ts-expect-error: both roots and paths
await render<"tree">({ form: "tree", content: { roots: [], paths: [] } });
// @ts-expect-error: another form's content
({ form: "diff", content: { paths: [] } }) satisfies TypedRenderRequest;

// Without a type argument, content is checked only at run time.
await render({ form: "tree", content: { pths: [] } });

const content: FormContent["pseudocode"] = { statements: [{ kind: "step", text: "run" }] };
await compose({ items: [{ form: "pseudocode", content }] });
