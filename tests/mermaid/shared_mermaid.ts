import { inProcessHost } from "../../functions/mermaid/in_process_host.ts";
import { render } from "../../lib/forms/render.ts";
import type { RenderRequest } from "../../lib/forms/request.ts";
import type { RenderResult } from "../../lib/forms/result.ts";
import { LONG_LIVED, PATIENT, requestFor } from "./drawing.ts";

/** One worker and one real browser for a whole suite. They start on first use, and end with it. */
export const mermaid = inProcessHost(LONG_LIVED, PATIENT);
Deno.test.afterAll(() => mermaid.close());

/** Renders JSON content or Mermaid source with them. */
export function draw(
  what: object | string,
  options?: Partial<RenderRequest>,
): Promise<RenderResult> {
  return render({ ...requestFor(what), ...options }, { mermaid });
}
