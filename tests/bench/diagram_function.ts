import assert from "node:assert/strict";
import { remoteMermaid } from "../../lib/forms/mermaid/remote.ts";
import { render } from "../../lib/forms/render.ts";
import type { RenderRequest } from "../../lib/forms/request.ts";
import type { RenderResult } from "../../lib/forms/result.ts";
import { modernNode } from "../package/node.ts";
import { inProject, start } from "../process.ts";

interface RunningFunction extends AsyncDisposable {
  pid: number;
  /** Over HTTP, as the edge app calls it. */
  draw(request: RenderRequest): Promise<RenderResult>;
}

/** The Mermaid function under Node, in a process of its own. */
export async function startFunction(): Promise<RunningFunction> {
  const server = inProject("tests/bench/diagram_server.ts");
  const command = [modernNode(), "--experimental-strip-types", server];
  const { url, child, ...ending } = await start(command, { SHOW_ME_MERMAID_TOKEN: "t" });
  const mermaid = remoteMermaid({ url, token: "t" });
  const draw = async (request: RenderRequest): Promise<RenderResult> => {
    const result = await render(request, { mermaid });
    assert.deepEqual(result.defects.filter(({ code }) => code === "environment"), []);
    return result;
  };
  return { pid: child.pid, draw, ...ending };
}
