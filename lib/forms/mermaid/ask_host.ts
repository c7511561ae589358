import type { ChartRequest } from "../chart.ts";
import type { RenderContext } from "../form.ts";
import { drawDiagram } from "../host.ts";
import type { PageRequest } from "../html/page_request.ts";
import type { RenderRequest } from "../request.ts";
import { type RenderResult, renderResult } from "../result.ts";

/** Passes a diagram, a page or a chart to the Mermaid host, with the request's options. */
export function askHost(
  request:
    | Pick<RenderRequest, "form" | "content">
    | Pick<PageRequest, "form" | "page">
    | Pick<ChartRequest, "form" | "chart" | "width">,
  { options, host }: RenderContext,
): Promise<RenderResult> {
  if (host.mermaid) return host.mermaid[drawDiagram]({ ...request, ...options }, host.signal);
  const cause = "Nothing is set up to draw diagrams or pages. For the service, set " +
    "SHOW_ME_MERMAID_URL and SHOW_ME_MERMAID_TOKEN.";
  const message = `${cause} In code, pass chromiumMermaid() or remoteMermaid() as host.mermaid.`;
  return Promise.resolve(
    renderResult(request.form, { defects: [{ code: "environment", message, cause }] }),
  );
}
