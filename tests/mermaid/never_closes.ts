// Draws one diagram, prints its browser's process ids, and forgets to close the host.
import { chromiumMermaid } from "../../functions/mermaid/mod.ts";
import { render } from "../../lib/forms/render.ts";
import { descendantsOf } from "../process.ts";
import { chain, requestFor } from "./drawing.ts";

const { status } = await render(requestFor(chain("a")), { mermaid: chromiumMermaid() });
console.log(JSON.stringify({ status, pids: await descendantsOf(Deno.pid) }));
