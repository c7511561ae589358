// The Mermaid function in a process of its own, so that the edge app's memory is measured alone.
import { createMermaidHandler } from "../../functions/mermaid/handler.ts";
import { chromiumMermaid } from "../../functions/mermaid/mod.ts";
import { serve, stopOnSignal } from "../../functions/serve.ts";

const mermaid = chromiumMermaid();
const handler = createMermaidHandler({ token: Deno.env.get("SHOW_ME_MERMAID_TOKEN"), mermaid });
const server = serve(handler, { hostname: "127.0.0.1", port: 0 });
stopOnSignal(server, () => mermaid.close());
console.error(server.url);
