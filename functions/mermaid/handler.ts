import { render } from "../../lib/forms/render.ts";
import type { RenderRequest } from "../../lib/forms/request.ts";
import { type RenderResult, renderResult } from "../../lib/forms/result.ts";
import { drawDiagram, type MermaidHost } from "../../lib/forms/host.ts";
import { chartRequestSchema } from "../../lib/forms/chart.ts";
import { pageRequestSchema } from "../../lib/forms/html/page_request.ts";
import { isRecord } from "../../lib/input/is_record.ts";
import { parseInput } from "../../lib/input/parse_input.ts";
import { figure } from "../../lib/text/wording.ts";
import { assertCaller } from "../http/bearer.ts";
import { MIB, readJson } from "../http/body.ts";
import { Problem } from "../http/problem.ts";
import { forwardedId, type Handler, type Log, traced } from "../http/trace.ts";
import { verdictResponse } from "../http/verdict_response.ts";

/** What the Mermaid function needs. */
interface MermaidHandlerOptions {
  /** The bearer token that callers must send. */
  token: string | undefined;
  /** Whether anyone may call, if there is no token. */
  isPublic?: boolean;
  mermaid: MermaidHost;
  log?: Log;
}

// The largest valid request, which is an HTML page with its diagrams, is under this.
const MAX_REQUEST_BYTES = 3 * MIB;
// Netlify sends at most 6 MB, counted after it may have put the body in base64.
const MAX_RESPONSE_BYTES = 4_400_000;
// This leaves room for the verdict, and for escapes in the HTML.
const MAX_FILE_BYTES = 0.95 * MAX_RESPONSE_BYTES;

/** Makes the Mermaid function's HTTP handler, which answers a render request, or a written page, with its result. */
export function createMermaidHandler(
  { token, isPublic, mermaid, log }: MermaidHandlerOptions,
): Handler {
  return (request, { signal = request.signal } = {}) =>
    traced(async (trace) => {
      trace.route = "mermaid";
      assertCaller(request, { token, setting: "SHOW_ME_MERMAID_TOKEN", isPublic });
      if (request.method !== "POST") {
        throw new Problem("method-not-allowed", "Use POST.", { headers: { allow: "POST" } });
      }
      const body = await readJson(request, { maxBytes: MAX_REQUEST_BYTES });
      const result = isRecord(body) && "page" in body
        ? await mermaid[drawDiagram]({
          ...parseInput(pageRequestSchema, body).value,
          maxBytes: MAX_FILE_BYTES,
        }, signal)
        : isRecord(body) && "chart" in body
        ? await mermaid[drawDiagram](parseInput(chartRequestSchema, body).value, signal)
        : await render(body as RenderRequest, { mermaid, signal });
      trace.form = result.form;
      return verdictResponse(sendable(result), trace);
    }, { id: forwardedId(request), log });
}

/** The result, or one without files that says why they cannot be sent. */
function sendable(result: RenderResult): RenderResult {
  const bytes = new TextEncoder().encode(JSON.stringify(result)).length;
  if (bytes <= MAX_RESPONSE_BYTES) return result;
  const message = `The files come to ${figure(bytes)} bytes, and the function can send ` +
    `${figure(MAX_RESPONSE_BYTES)}. The command has no such limit.`;
  const remedies = [{ option: "formats", value: ["svg"] }];
  return renderResult(result.form, {
    ...result,
    environment: result.evidence.environment,
    defects: [...result.defects, { code: "response-too-large", message, remedies }],
  });
}
